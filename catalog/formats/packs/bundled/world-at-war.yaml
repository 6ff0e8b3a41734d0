format: 1
id: world-at-war
name: "Battlefield Evolution: World at War"
summary: Weird War II platoons, built to a points limit and a year.
source: World at War walker supplement
force_word: platoon
type_word: asset type
has_years: true
costs: [points]

covers:
  - One US Army unit, the M12 "General Longstreet" walker, in three versions, with its points and options.
  - The profile of the M12A1, which the M12A1E1 shares, and five weapons.
  - The rules for walkers, wheels, vehicles and suppression that the extract gives.
lacks:
  - Every other unit and faction. Canadian and Free French Longstreets are mentioned, with no list entries.
  - The M12A2's profile, weapons and In Service year.
  - The range of Improved Anti-Tank Explosives, which is illegible.
  - The text of ten traits and arcs, which the extract names and does not define.

readings:
  - id: side-and-rear-target
    source_has: '"74" and "71" for side and rear Target'
    we_use: 7+
    why: "Scanning damage: every other score ends in a plus."
  - id: m8b-cannon
    source_has: '"M8B carry"'
    we_use: M8B Cannon
    why: The weapon table has that name.
  - id: unreliable
    source_has: A trait whose heading is lost
    we_use: Unreliable
    why: Overheating Engine names it, and it describes breakdowns.
  - id: walker-target
    source_has: No clear word for what a walker plants its explosives on
    we_use: '"target"'
    why: The source is damaged or silent there, so the word is our choice.
  - id: pintle-mg
    source_has: The Pintle MG is offered for the first walker
    we_use: Any M12A1 or E1 may take one
    why: Extra walkers join at their own price, in any version.
  - id: m12a2
    source_has: The M12A2 appears only as an extra walker
    we_use: It cannot lead, and takes no options
    why: It has no entry of its own in the extract.
  - id: rare-e1
    source_has: The E1 is called rare, with no code
    we_use: The unit stays Availability C
    why: No other code is given.

factions:
  - {id: us-army, name: US Army}
troop_types:
  - {id: support, name: Support, symbol: support}
availabilities:
  - {id: availability-c, name: Availability C}
detachment_types:
  - {id: platoon, name: Platoon}

tables:
  - id: profile
    name: Profile
    note: G and W are the two movement modes.
    stats: [Size, Move, Close Combat]
  - id: facing
    name: Facing
    stats: [Target, Save, Kill]
  - id: weapon
    name: Weapon
    for_weapons: true
    stats: [Range, Damage]

rules:
  - id: overheating-engine
    name: Overheating Engine
    text: Unreliable while in Walker mode.
    see_also: [unreliable]
  - id: unreliable
    name: Unreliable
    readings: [unreliable]
    text: >-
      After a second move action in a turn, or any special movement, roll a D6. On a 1 the vehicle is stuck
      until it takes two Ready actions in a row. It can still turn turrets and fire within its arcs. Special
      movement is on rulebook page 15.
  - id: walker
    name: Walker/X"
    readings: [walker-target]
    text: >-
      Special movement of up to X" over clear ground. In this mode the model counts one Size larger when
      entering difficult terrain, so a Size 3 walker treats terrain up to Size 3 as clear (rulebook page 14).
      In this mode a Charge action may plant its anti-tank explosives on a target of Size 2 or more; they go
      off at the end of the charging unit's next turn.
  - id: wheels
    name: Wheels/X"
    text: >-
      Special movement of up to X" over clear ground, never into terrain above Size 1. A vehicle damaged in a
      turn in which it moved this way skids D6" away from the source of the damage.
    see_also: [vehicles]
  - id: suppression
    name: Suppression
    source: World at War walker supplement, section 3
    general: true
    text: >-
      When one Shoot action allocates a Damage Dice to every model of a unit, its Size 1 models lose their
      next action and can react only by moving. A second time in the turn costs a second action; two is the
      most, also together with being Out of Command. Larger models are immune. Out of Command models need not
      be allocated dice, though they may be. Models out of sight are allocated dice for this purpose alone,
      and take no harm from them.
  - id: vehicles
    name: Vehicles
    source: World at War walker supplement, section 3
    text: >-
      Units with Tracks or Wheels use the Target, Save and Kill of the facing that the attacker is in. Mines
      strike the weakest facing. Artillery and bombs strike the facing nearest the Impact Point, or the rear
      if it is dead centre. A unit of vehicles alone is never Out of Command (rulebook page 10), keeps
      coherency, and fights normally below half strength.
    see_also: [non-stabilised-guns]
  - id: non-stabilised-guns
    name: Non-stabilised Guns
    source: World at War walker supplement, section 3
    text: >-
      A vehicle's weapons re-roll their successful attacks if it shoots after a Move action that turn, or
      during special movement.
  - {id: hits, name: Hits/X, tracked: true}
  - {id: lumbering, name: Lumbering}
  - {id: multiple-movement-system, name: Multiple Movement System}
  - {id: lethal-zone, name: Lethal Zone/X"}
  - {id: slow, name: Slow}
  - {id: one-shot, name: One-Shot, tracked: true}
  - {id: piercing, name: Piercing/X}
  - {id: auto, name: Auto}
  - {id: double-suppression, name: Double Suppression}
  - {id: faf, name: FaF}

weapons:
  - id: artillery-rockets-heavy
    name: Artillery Rockets (Heavy)
    source: &section-5 World at War walker supplement, section 5
    stats: {Range: 40", Damage: D10+2}
    traits: [Lethal Zone/3", Slow]
  - id: improved-anti-tank-explosives
    name: Improved Anti-Tank Explosives
    source: *section-5
    stats: {Damage: 2xD10+2}
    remark: Its range is illegible in the source.
    traits: [Lethal Zone/2", One-Shot, Piercing/3]
  - id: m8b-cannon
    name: M8B Cannon
    source: *section-5
    readings: [m8b-cannon]
    stats: {Range: 24", Damage: D6+2}
    traits: [Lethal Zone/2", Piercing/1, Slow]
  - id: mg
    name: MG
    source: *section-5
    stats: {Range: 24", Damage: 3xD6}
    traits: [Auto, Double Suppression]
  - id: pintle-mg
    name: Pintle MG
    source: *section-5
    stats: {Range: 24", Damage: 3xD6}
    traits: [Auto, Double Suppression]

units:
  - id: m12-longstreet
    name: M12 "General Longstreet"
    source: *section-5
    factions: [us-army]
    troop_type: support
    availability: availability-c
    least_models: 1
    most_models: 4
    text: >-
      One to four walkers. An M12A1, upgraded or not, leads; up to three more of any version may join, each
      subject to its own In Service year.
    background: >-
      American walkers had to cross oceans by ship, so they were built light, quick and dependable, with
      wheels for roads and legs for rough ground. About 12,000 Longstreets were made, more than any other
      walker. The first were lightly armed. Canada ran them as Lumberjacks, and the Free French got twelve
      late in 1944; the source gives no list entries for either. The E1's rocket rack follows the Sherman's
      Calliope. (World at War walker supplement, section 4.)
    rules: [overheating-engine]
    models:
      - id: m12a1
        name: M12A1
        count: 0
        least: 1
        leads: true
        cost: 110
        in_service: 1941
        profiles:
          - table: profile
            stats: {Size: "G/3, W/4", Move: 'G/6", W/5"', Close Combat: "G/3xD10, W/4xD6+1"}
          - table: facing
            row: Front
            stats: {Target: 8+, Save: 5+, Kill: 9+}
          - table: facing
            row: Sides
            stats: {Target: 7+, Save: 5+, Kill: 8+}
            stat_readings: {Target: side-and-rear-target}
          - table: facing
            row: Rear
            stats: {Target: 7+, Save: 5+, Kill: 8+}
            stat_readings: {Target: side-and-rear-target}
        traits: [Hits/2, Lumbering, Multiple Movement System, Wheels/12", Walker/10"]
        weapons:
          - m8b-cannon
          - {weapon: mg, mount: hull, traits: [FaF]}
          - improved-anti-tank-explosives
      - id: m12a2
        name: M12A2
        count: 0
        cost: 100
        readings: [m12a2]
    options:
      - id: m12a1e1
        name: M12A1E1
        model: m12a1
        is_version: true
        cost: 30
        in_service: 1942
        readings: [rare-e1]
        text: Adds a turret rack of Artillery Rockets (Heavy).
        weapons:
          - {weapon: artillery-rockets-heavy, mount: turret}
      - id: pintle-mg
        name: Pintle MG
        model: m12a1
        cost: 15
        readings: [pintle-mg]
        weapons:
          - {weapon: pintle-mg, traits: [FaF]}

gaps:
  - id: platoon
    kind: slots
    text: What a platoon must contain is not in the source.
  - id: support
    kind: count
    category: support
    text: How many Support assets a platoon may take is not in the source.
  - id: availability-c
    kind: count
    category: availability-c
    text: What Availability C allows is not in the source.
