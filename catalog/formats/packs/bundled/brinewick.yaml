format: 1
id: brinewick-example
name: Brinewick (made-up example)
summary: A made-up game, here so that you can try a whole army at once. Lock keepers and brickmakers fight over a sinking coast.
source: The Brinewick army book (made up)
force_word: company
type_word: unit type
has_years: true
default_year: 1873
costs: [points, coal]

covers:
  - Two whole armies, with their weapons, rules, hero types, special orders and limits, and two scenarios.
  - Every name and figure is invented. It is nobody's published game, and has never been played or balanced.
  - A good first list is 500 points, in 1873.

factions:
  - {id: sluice-wardens, name: Sluice Wardens}
  - {id: kiln-clans, name: Kiln Clans}
troop_types:
  - {id: command, name: Command, symbol: command}
  - {id: infantry, name: Infantry, symbol: infantry}
  - {id: cavalry, name: Cavalry, symbol: recon}
  - {id: support, name: Support, symbol: support}
  - {id: artillery, name: Artillery, symbol: artillery}
  - {id: machine, name: Machine, symbol: walker}
availabilities:
  - {id: common, name: Common}
  - {id: scarce, name: Scarce}
training_levels:
  - {id: levy, name: Levy}
  - {id: drilled, name: Drilled}
  - {id: veteran, name: Veteran}
detachment_types:
  - {id: line, name: Line}
  - {id: raiding, name: Raiding}

tables:
  - id: profile
    name: Profile
    stats: [Move, Aim, Fight, Guard, Nerve, Wounds]
  - id: machine
    name: Machine
    stats: [Speed, Gunnery, {name: Hull, tracked: true}]
  - id: facing
    name: Facing
    note: A hit that beats Plate costs one Hull, and one that beats Breach costs two.
    stats: [Plate, Breach]
  - id: weapon
    name: Weapon
    for_weapons: true
    stats: [Range, Shots, Power]
  - id: hand-weapon
    name: Hand weapon
    for_weapons: true
    stats: [Blows, Edge]

rules:
  - id: turning-tide
    name: Turning Tide
    source: The Brinewick army book (made up), general rules
    general: true
    text: From the fourth turn, all low ground is shallow water, which halves a move.
    see_also: [waders]
  - {id: waders, name: Waders, text: Shallow water does not slow this unit.}
  - {id: rally, name: Rally, text: Friendly units within 9" may use this model's Nerve.}
  - id: tide-tables
    name: Tide Tables
    tracked: true
    text: Once a game, bring the tide in one turn early or hold it back for one turn.
    see_also: [turning-tide]
  - {id: ash-omens, name: Ash Omens, tracked: true, text: "Once a game, make either player roll one die again."}
  - {id: fireproof, name: Fireproof, text: Burning weapons have no extra effect on this unit., see_also: [burning]}
  - {id: forward-post, name: Forward Post, text: This unit may make one move before the first turn.}
  - {id: headlong, name: Headlong, text: This unit adds 1 to its Fight in a turn in which it charges.}
  - {id: crewed, name: Crewed, text: This unit cannot move and fire in one turn.}
  - {id: mending, name: Mending, text: 'At the end of each turn, one friendly model within 3" regains a Wound on a 4+.'}
  - {id: lamplight, name: Lamplight, text: This unit sees through smoke and fog within 12".}
  - {id: signals, name: Signals, text: This model's Rally reaches 6" further., see_also: [rally]}
  - {id: far-sight, name: Far Sight, text: Lobbed weapons may fire at anything that this model sees., see_also: [lobbed]}
  - {id: old-colours, name: Old Colours, text: Friendly units within 6" may roll a failed Nerve test again.}
  - {id: blast, name: Blast/X", text: The shot hits every model within X" of where it lands.}
  - {id: piercing, name: Piercing/X, text: Take X from the target's Guard or Plate.}
  - {id: supply, name: Supply/X, tracked: true, text: Each model can use this weapon X times a game.}
  - {id: lobbed, name: Lobbed, text: The weapon may fire over walls and other units.}
  - {id: burning, name: Burning, text: A unit that is hit must test its Nerve.}
  - {id: smoke, name: Smoke, text: Nobody can see through the blast until the end of the turn.}
  - {id: slow, name: Slow, text: The bearer strikes last.}
  - {id: front-arc, name: Front Arc, text: The weapon fires only at targets ahead of the model.}
  - {id: towering, name: Towering, text: "This model sees, and is seen, over walls and dykes."}
  - {id: tether, name: Tether, text: A Machine that is hit cannot move away from the firer in its next move.}

weapons:
  - {id: pistol, name: Pistol, stats: {Range: 8", Shots: "1", Power: "3"}}
  - {id: carbine, name: Carbine, stats: {Range: 20", Shots: "1", Power: "3"}}
  - {id: long-rifle, name: Long Rifle, stats: {Range: 32", Shots: "1", Power: "4"}, traits: [Piercing/1]}
  - {id: scattergun, name: Scattergun, stats: {Range: 10", Shots: "3", Power: "2"}}
  - {id: eel-gun, name: Eel Gun, stats: {Range: 14", Shots: "2", Power: "5"}}
  - {id: swivel-gun, name: Swivel Gun, stats: {Range: 26", Shots: "4", Power: "4"}}
  - id: harpoon-thrower
    name: Harpoon Thrower
    stats: {Range: 22", Shots: "1", Power: "7"}
    traits: [Piercing/2]
    rules: [tether]
  - {id: brine-hose, name: Brine Hose, stats: {Range: 9", Shots: D6, Power: "3"}}
  - {id: lock-cannon, name: Lock Cannon, stats: {Range: 40", Shots: "1", Power: "8"}, traits: [Piercing/2]}
  - {id: mud-mortar, name: Mud Mortar, stats: {Range: 34", Shots: "1", Power: "4"}, traits: [Blast/2", Lobbed]}
  - {id: sling, name: Sling, stats: {Range: 14", Shots: "1", Power: "2"}, traits: [Lobbed]}
  - {id: crossbow, name: Crossbow, stats: {Range: 18", Shots: "1", Power: "4"}}
  - {id: ember-pot, name: Ember Pot, stats: {Range: 7", Shots: "1", Power: "4"}, traits: [Blast/1", Burning, Supply/2]}
  - {id: cinder-pipe, name: Cinder Pipe, stats: {Range: 11", Shots: D6, Power: "4"}, traits: [Burning]}
  - {id: slag-bombard, name: Slag Bombard, stats: {Range: 30", Shots: "1", Power: "6"}, traits: [Blast/3", Lobbed]}
  - {id: rocket-rack, name: Rocket Rack, stats: {Range: 36", Shots: 2D6, Power: "3"}, traits: [Burning, Supply/3]}
  - id: smoke-pot
    name: Smoke Pot
    stats: {Range: 7", Shots: "1", Power: "0"}
    traits: [Blast/2", Smoke, Supply/1]
    remark: Does no harm
  - {id: knife, name: Knife, table: hand-weapon, stats: {Blows: "1", Edge: "2"}}
  - {id: cutlass, name: Cutlass, table: hand-weapon, stats: {Blows: "2", Edge: "3"}}
  - {id: boathook, name: Boathook, table: hand-weapon, stats: {Blows: "1", Edge: "3"}}
  - {id: hatchet, name: Hatchet, table: hand-weapon, stats: {Blows: "2", Edge: "2"}}
  - {id: lance, name: Lance, table: hand-weapon, stats: {Blows: "1", Edge: "5"}, traits: [Piercing/1]}
  - {id: great-maul, name: Great Maul, table: hand-weapon, stats: {Blows: "2", Edge: "6"}, traits: [Slow]}
  - {id: iron-claw, name: Iron Claw, table: hand-weapon, stats: {Blows: "3", Edge: "7"}, traits: [Piercing/2]}

option_sets:
  - id: officers-kit
    name: Officer's Kit
    options:
      - {id: storm-lantern, name: Storm Lantern, cost: 4, group: Officer's Kit, group_most: 2, rules: [lamplight]}
      - {id: signal-horn, name: Signal Horn, cost: 6, group: Officer's Kit, group_most: 2, rules: [signals]}
      - {id: spyglass, name: Spyglass, cost: 8, group: Officer's Kit, group_most: 2, rules: [far-sight]}
  - id: machine-fittings
    name: Machine Fittings
    options:
      - {id: iron-ribs, name: Iron Ribs, cost: 15, stat_shifts: {Hull: 1}, excludes: [racing-boiler]}
      - {id: racing-boiler, name: Racing Boiler, cost: 10, other_costs: {coal: 1}, stat_shifts: {Speed: 2}}

units:
  - id: lock-captain
    name: Lock Captain
    factions: [sluice-wardens]
    troop_type: command
    availability: common
    training: veteran
    cost: 45
    in_service: 1871
    background: Every gate on the coast has one key, and she wears it round her neck.
    rules: [rally]
    models:
      - id: lock-captain
        name: Lock Captain
        leads: true
        profiles:
          - {table: profile, stats: {Move: 6", Aim: 3+, Fight: "4", Guard: "3", Nerve: "9", Wounds: "3"}}
        weapons: [pistol, cutlass]
    options:
      - id: scattergun
        name: Scattergun
        cost: 4
        model: lock-captain
        weapons: [{weapon: scattergun, replaces: pistol}]
      - id: great-maul
        name: Great Maul
        cost: 6
        model: lock-captain
        weapons: [{weapon: great-maul, replaces: cutlass}]
        gives_up: [pistol]
      - {id: old-colours, name: Old Colours, cost: 20, model: lock-captain, most_per_list: 1, rules: [old-colours]}
    option_sets: [{option_set: officers-kit, model: lock-captain}]

  - id: tide-reckoner
    name: Tide Reckoner
    factions: [sluice-wardens]
    troop_type: command
    availability: scarce
    training: drilled
    cost: 35
    in_service: 1871
    background: He knows to the minute when the road will be a river, and tells only his friends.
    rules: [tide-tables]
    models:
      - id: tide-reckoner
        name: Tide Reckoner
        leads: true
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 5+, Fight: "2", Guard: "2", Nerve: "8", Wounds: "2"}}
        weapons: [pistol]
      - id: chart-bearer
        name: Chart Bearer
        count: 0
        most: 2
        cost: 6
        text: A Chart Bearer stays within 2" of the Tide Reckoner.
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 5+, Fight: "2", Guard: "2", Nerve: "6", Wounds: "1"}}
        weapons: [knife]
    options:
      - {id: smoke-pot, name: Smoke Pot, cost: 3, model: tide-reckoner, weapons: [smoke-pot]}
    option_sets: [{option_set: officers-kit, model: tide-reckoner}]

  - id: sluice-guard
    name: Sluice Guard
    factions: [sluice-wardens]
    troop_type: infantry
    availability: common
    training: drilled
    cost: 55
    in_service: 1871
    background: They stand their watches knee deep, and think dry socks a sign of idleness.
    rules: [waders]
    models:
      - id: gate-sergeant
        name: Gate Sergeant
        leads: true
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 4+, Fight: "3", Guard: "3", Nerve: "8", Wounds: "1"}}
        weapons: [carbine, cutlass]
        rules: [rally]
      - id: gateman
        name: Gateman
        count: 4
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 4+, Fight: "2", Guard: "3", Nerve: "7", Wounds: "1"}}
        weapons: [carbine, knife]
    options:
      - {id: extra-gateman, name: Extra Gateman, cost: 10, adds_model: gateman, most: 5}
      - id: eel-gun
        name: Eel Gun
        cost: 12
        model: gateman
        for_every: 5
        weapons: [{weapon: eel-gun, replaces: carbine}]
      - id: scattergun
        name: Scattergun
        cost: 2
        model: gate-sergeant
        weapons: [{weapon: scattergun, replaces: carbine}]
      - {id: old-colours, name: Old Colours, cost: 20, model: gate-sergeant, most_per_list: 1, rules: [old-colours]}
      - {id: veteran, name: Veteran, cost: 15, training: veteran, stat_shifts: {Nerve: 1}}

  - id: polder-militia
    name: Polder Militia
    factions: [sluice-wardens]
    troop_type: infantry
    availability: common
    training: levy
    cost: 30
    in_service: 1871
    background: Farmers whose fields lie below the sea need no speech before a battle.
    models:
      - id: militiaman
        name: Militiaman
        count: 6
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 5+, Fight: "2", Guard: "2", Nerve: "5", Wounds: "1"}}
        weapons: [boathook]
    options:
      - {id: extra-militiaman, name: Extra Militiaman, cost: 5, adds_model: militiaman, most: 6}
      - {id: carbine, name: Carbine, cost: 2, per_model: true, weapons: [{weapon: carbine, replaces: boathook}]}
      - {id: drilled, name: Drilled, cost: 8, training: drilled, stat_shifts: {Nerve: 1}}

  - id: lockgate-marines
    name: Lockgate Marines
    factions: [sluice-wardens]
    troop_type: infantry
    availability: scarce
    training: veteran
    cost: 70
    in_service: 1872
    background: First off the barge, and last to be paid.
    rules: [waders]
    models:
      - id: marine
        name: Marine
        count: 5
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 3+, Fight: "3", Guard: "3", Nerve: "8", Wounds: "1"}}
        weapons: [carbine, cutlass]
    options:
      - {id: extra-marine, name: Extra Marine, cost: 14, adds_model: marine, most: 3}
      - id: swivel-gun
        name: Swivel Gun
        cost: 18
        model: marine
        team: 2
        most: 2
        weapons: [{weapon: swivel-gun, replaces: carbine}]
      - {id: smoke-pot, name: Smoke Pot, cost: 1, per_model: true, weapons: [smoke-pot]}

  - id: stilt-scouts
    name: Stilt Scouts
    factions: [sluice-wardens]
    troop_type: infantry
    availability: common
    training: drilled
    in_service: 1871
    cost: 0
    background: From six feet up, the marsh has no secrets and no cover.
    rules: [forward-post, waders]
    models:
      - id: stilt-scout
        name: Stilt Scout
        count: 0
        least: 3
        most: 6
        cost: 13
        profiles:
          - {table: profile, stats: {Move: 8", Aim: 4+, Fight: "2", Guard: "2", Nerve: "7", Wounds: "1"}}
        weapons: [carbine, knife]
    options:
      - id: long-rifle
        name: Long Rifle
        cost: 7
        model: stilt-scout
        most_per_unit: 2
        weapons: [{weapon: long-rifle, replaces: carbine}]
      - {id: smoke-pot, name: Smoke Pot, cost: 2, model: stilt-scout, weapons: [smoke-pot]}

  - id: causeway-riders
    name: Causeway Riders
    factions: [sluice-wardens]
    troop_type: cavalry
    availability: common
    training: drilled
    cost: 60
    in_service: 1871
    background: The road is one horse wide, so they have never learned to turn round.
    rules: [headlong]
    models:
      - id: causeway-rider
        name: Causeway Rider
        count: 3
        profiles:
          - {table: profile, stats: {Move: 10", Aim: 4+, Fight: "3", Guard: "3", Nerve: "7", Wounds: "2"}}
        weapons: [cutlass]
    options:
      - {id: extra-causeway-rider, name: Extra Causeway Rider, cost: 20, adds_model: causeway-rider, most: 3}
      - {id: pistol, name: Pistol, group: Arms, is_default: true, per_model: true, weapons: [pistol]}
      - {id: carbine, name: Carbine, cost: 2, group: Arms, per_model: true, weapons: [carbine]}
      - {id: lance, name: Lance, cost: 3, group: Arms, per_model: true, weapons: [lance]}

  - id: harpoon-team
    name: Harpoon Team
    factions: [sluice-wardens]
    troop_type: support
    availability: common
    training: drilled
    cost: 40
    in_service: 1871
    background: What held a whale will hold a boiler.
    rules: [crewed]
    models:
      - id: harpooner
        name: Harpooner
        leads: true
        profiles:
          - {table: profile, stats: {Move: 4", Aim: 4+, Fight: "2", Guard: "3", Nerve: "7", Wounds: "1"}}
        weapons: [harpoon-thrower, knife]
      - id: line-hand
        name: Line Hand
        profiles:
          - {table: profile, stats: {Move: 4", Aim: 5+, Fight: "2", Guard: "3", Nerve: "7", Wounds: "1"}}
        weapons: [knife]
    options:
      - id: brine-hose
        name: Brine Hose
        cost: -5
        model: harpooner
        weapons: [{weapon: brine-hose, replaces: harpoon-thrower}]
      - {id: extra-line-hand, name: Extra Line Hand, cost: 6, adds_model: line-hand, most: 2}

  - id: seawall-battery
    name: Seawall Battery
    factions: [sluice-wardens]
    troop_type: artillery
    availability: common
    training: drilled
    cost: 75
    in_service: 1871
    background: The guns were cast to face the sea. It took a month to turn them inland.
    rules: [crewed]
    models:
      - id: gun-layer
        name: Gun Layer
        leads: true
        profiles:
          - {table: profile, stats: {Move: 3", Aim: 4+, Fight: "2", Guard: "3", Nerve: "7", Wounds: "2"}}
        weapons: [lock-cannon, pistol]
      - id: powder-hand
        name: Powder Hand
        count: 2
        profiles:
          - {table: profile, stats: {Move: 3", Aim: 5+, Fight: "2", Guard: "3", Nerve: "7", Wounds: "1"}}
        weapons: [knife]
    options:
      - {id: mud-mortar, name: Mud Mortar, model: gun-layer, weapons: [{weapon: mud-mortar, replaces: lock-cannon}]}
      - id: rifled-barrel
        name: Rifled Barrel
        cost: 12
        in_service: 1873
        weapon_changes: [{weapon: lock-cannon, stat_shifts: {Range: 8}}]

  - id: dredge-walkers
    name: Dredge Walkers
    factions: [sluice-wardens]
    troop_type: machine
    availability: common
    training: drilled
    in_service: 1872
    least_models: 1
    most_models: 3
    cost: 0
    background: Built to lift mud out of canals, and not fussy about what else it lifts.
    rules: [waders]
    models:
      - id: lead-dredger
        name: Lead Dredger
        count: 0
        least: 1
        most: 1
        cost: 90
        other_costs: {coal: 2}
        leads: true
        profiles:
          - {table: machine, stats: {Speed: 7", Gunnery: 4+, Hull: "4"}}
          - {table: facing, row: Front, stats: {Plate: "7", Breach: "10"}}
          - {table: facing, row: Sides, stats: {Plate: "6", Breach: "9"}}
          - {table: facing, row: Rear, stats: {Plate: "5", Breach: "8"}}
        traits: [Towering]
        weapons: [{weapon: swivel-gun, mount: Turret}, iron-claw]
      - id: dredger
        name: Dredger
        count: 0
        most: 2
        cost: 80
        other_costs: {coal: 2}
        profiles:
          - {table: machine, stats: {Speed: 7", Gunnery: 5+, Hull: "4"}}
          - {table: facing, row: Front, stats: {Plate: "7", Breach: "10"}}
          - {table: facing, row: Sides, stats: {Plate: "6", Breach: "9"}}
          - {table: facing, row: Rear, stats: {Plate: "5", Breach: "8"}}
        traits: [Towering]
        weapons: [{weapon: swivel-gun, mount: Turret}, iron-claw]
    options:
      - id: deepwater-dredger
        name: Deepwater Dredger
        cost: 25
        model: lead-dredger
        is_version: true
        in_service: 1874
        weapons: [brine-hose]
      - id: harpoon-thrower
        name: Harpoon Thrower
        cost: 10
        model: dredger
        weapons: [{weapon: harpoon-thrower, replaces: swivel-gun}]
    option_sets: [{option_set: machine-fittings, model: lead-dredger}]

  - id: paddle-fort
    name: Paddle Fort
    factions: [sluice-wardens]
    troop_type: machine
    availability: scarce
    training: drilled
    cost: 160
    in_service: 1871
    other_costs: {coal: 4}
    until: 1874
    background: A gatehouse on a barge on wheels. The last one sank at its moorings.
    rules: [waders]
    models:
      - id: paddle-fort
        name: Paddle Fort
        profiles:
          - {table: machine, stats: {Speed: 4", Gunnery: 4+, Hull: "7"}}
          - {table: facing, row: Front, stats: {Plate: "9", Breach: "12"}}
          - {table: facing, row: Sides, stats: {Plate: "8", Breach: "11"}}
          - {table: facing, row: Rear, stats: {Plate: "6", Breach: "9"}}
        traits: [Towering]
        weapons: [{weapon: lock-cannon, traits: [Front Arc]}, swivel-gun]
    options:
      - {id: mud-mortar, name: Mud Mortar, cost: 20, model: paddle-fort, weapons: [mud-mortar]}
    option_sets: [machine-fittings]

  - id: kiln-mother
    name: Kiln Mother
    factions: [kiln-clans]
    troop_type: command
    availability: common
    training: veteran
    cost: 50
    in_service: 1871
    background: Her fire was lit by her grandmother, and it will not go out for a little water.
    rules: [fireproof, rally]
    models:
      - id: kiln-mother
        name: Kiln Mother
        leads: true
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 4+, Fight: "5", Guard: "4", Nerve: "9", Wounds: "3"}}
        weapons: [hatchet, ember-pot]
    options:
      - id: great-maul
        name: Great Maul
        cost: 8
        model: kiln-mother
        weapons: [{weapon: great-maul, replaces: hatchet}]
      - {id: war-ram, name: War Ram, cost: 15, model: kiln-mother, stat_values: {Move: 9"}}
      - {id: old-colours, name: Old Colours, cost: 20, model: kiln-mother, most_per_list: 1, rules: [old-colours]}
    option_sets: [{option_set: officers-kit, model: kiln-mother}]

  - id: ash-speaker
    name: Ash Speaker
    factions: [kiln-clans]
    troop_type: command
    availability: scarce
    training: drilled
    cost: 30
    in_service: 1871
    background: He reads tomorrow in what is left of yesterday.
    rules: [ash-omens, fireproof]
    models:
      - id: ash-speaker
        name: Ash Speaker
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 5+, Fight: "2", Guard: "2", Nerve: "8", Wounds: "2"}}
        weapons: [knife, smoke-pot]
    options:
      - {id: cinder-pipe, name: Cinder Pipe, cost: 14, model: ash-speaker, weapons: [cinder-pipe]}
    option_sets: [{option_set: officers-kit, model: ash-speaker}]

  - id: brickfield-gang
    name: Brickfield Gang
    factions: [kiln-clans]
    troop_type: infantry
    availability: common
    training: levy
    cost: 42
    in_service: 1871
    background: They carry a hundredweight up a ladder all day, and look on war as a rest.
    models:
      - id: gang-boss
        name: Gang Boss
        leads: true
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 5+, Fight: "3", Guard: "2", Nerve: "7", Wounds: "1"}}
        weapons: [hatchet, pistol]
      - id: hod-carrier
        name: Hod Carrier
        count: 5
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 5+, Fight: "3", Guard: "2", Nerve: "5", Wounds: "1"}}
        weapons: [hatchet]
    options:
      - {id: extra-hod-carrier, name: Extra Hod Carrier, cost: 6, adds_model: hod-carrier, most: 10}
      - id: ember-pot
        name: Ember Pot
        cost: 5
        model: hod-carrier
        for_every: 5
        for_every_of: hod-carrier
        weapons: [ember-pot]
      - {id: old-colours, name: Old Colours, cost: 20, model: gang-boss, most_per_list: 1, rules: [old-colours]}

  - id: ridge-crossbows
    name: Ridge Crossbows
    factions: [kiln-clans]
    troop_type: infantry
    availability: common
    training: drilled
    cost: 50
    in_service: 1871
    background: Powder is a poor thing to keep beside a kiln.
    models:
      - id: ridge-hunter
        name: Ridge Hunter
        count: 5
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 4+, Fight: "2", Guard: "2", Nerve: "7", Wounds: "1"}}
        weapons: [crossbow, knife]
    options:
      - {id: extra-ridge-hunter, name: Extra Ridge Hunter, cost: 10, adds_model: ridge-hunter, most: 5}
      - {id: steel-bows, name: Steel Bows, cost: 5, weapon_changes: [{weapon: crossbow, stat_values: {Range: 24"}}]}
      - id: barbed-bolts
        name: Barbed Bolts
        cost: 8
        requires: [steel-bows]
        weapon_changes: [{weapon: crossbow, stat_shifts: {Power: 1}}]
      - {id: tile-shields, name: Tile Shields, cost: 6, stat_shifts: {Guard: 1, Move: -1}}

  - id: claypit-slingers
    name: Claypit Slingers
    factions: [kiln-clans]
    troop_type: infantry
    availability: common
    training: levy
    cost: 25
    in_service: 1871
    background: No apprentice has ever run short of things to throw.
    rules: [forward-post]
    models:
      - id: slinger
        name: Slinger
        count: 5
        profiles:
          - {table: profile, stats: {Move: 6", Aim: 5+, Fight: "1", Guard: "1", Nerve: "5", Wounds: "1"}}
        weapons: [sling]
    options:
      - {id: extra-slinger, name: Extra Slinger, cost: 5, adds_model: slinger, most: 5}
      - id: ember-pot
        name: Ember Pot
        cost: 4
        model: slinger
        most: 2
        weapons: [{weapon: ember-pot, replaces: sling}]

  - id: furnace-kin
    name: Furnace Kin
    factions: [kiln-clans]
    troop_type: infantry
    availability: scarce
    training: veteran
    cost: 66
    in_service: 1871
    background: Their aprons are tiled, and so are their tempers.
    rules: [fireproof]
    models:
      - id: stoker
        name: Stoker
        count: 3
        profiles:
          - {table: profile, stats: {Move: 4", Aim: 5+, Fight: "4", Guard: "5", Nerve: "9", Wounds: "2"}}
        weapons: [great-maul]
    options:
      - {id: extra-stoker, name: Extra Stoker, cost: 22, adds_model: stoker, most: 3}
      - id: cinder-pipe
        name: Cinder Pipe
        cost: 9
        model: stoker
        for_every: 3
        weapons: [{weapon: cinder-pipe, replaces: great-maul}]

  - id: ram-drovers
    name: Ram Drovers
    factions: [kiln-clans]
    troop_type: cavalry
    availability: common
    training: drilled
    cost: 54
    in_service: 1871
    background: The rider chooses the day, and the ram chooses the enemy.
    rules: [headlong]
    models:
      - id: ram-drover
        name: Ram Drover
        count: 3
        profiles:
          - {table: profile, stats: {Move: 9", Aim: 5+, Fight: "4", Guard: "3", Nerve: "7", Wounds: "2"}}
        weapons: [hatchet]
    options:
      - {id: extra-ram-drover, name: Extra Ram Drover, cost: 18, adds_model: ram-drover, most: 4}
      - {id: lance, name: Lance, cost: 3, per_model: true, weapons: [{weapon: lance, replaces: hatchet}]}
      - {id: veteran, name: Veteran, cost: 12, training: veteran, stat_shifts: {Nerve: 1}}

  - id: bellows-team
    name: Bellows Team
    factions: [kiln-clans]
    troop_type: support
    availability: common
    training: drilled
    cost: 38
    in_service: 1871
    background: Two pump, one points, and all three check the wind.
    rules: [crewed, fireproof]
    models:
      - id: pipe-master
        name: Pipe Master
        leads: true
        profiles:
          - {table: profile, stats: {Move: 4", Aim: 4+, Fight: "2", Guard: "3", Nerve: "7", Wounds: "1"}}
        weapons: [cinder-pipe, knife]
      - id: bellows-hand
        name: Bellows Hand
        count: 2
        profiles:
          - {table: profile, stats: {Move: 4", Aim: 5+, Fight: "2", Guard: "2", Nerve: "6", Wounds: "1"}}
        weapons: [knife]
    options:
      - id: double-bellows
        name: Double Bellows
        cost: 7
        weapon_changes: [{weapon: cinder-pipe, stat_shifts: {Range: 4}}]
      - {id: extra-bellows-hand, name: Extra Bellows Hand, cost: 5, adds_model: bellows-hand, most: 2}

  - id: slag-battery
    name: Slag Battery
    factions: [kiln-clans]
    troop_type: artillery
    availability: common
    training: drilled
    cost: 70
    in_service: 1871
    background: The clans waste nothing. What cannot be sold is sent by air.
    rules: [crewed]
    models:
      - id: master-founder
        name: Master Founder
        leads: true
        profiles:
          - {table: profile, stats: {Move: 3", Aim: 5+, Fight: "2", Guard: "3", Nerve: "7", Wounds: "2"}}
        weapons: [slag-bombard, hatchet]
      - id: ladler
        name: Ladler
        count: 3
        profiles:
          - {table: profile, stats: {Move: 3", Aim: 5+, Fight: "2", Guard: "2", Nerve: "6", Wounds: "1"}}
        weapons: [knife]
    options:
      - id: rocket-rack
        name: Rocket Rack
        cost: 10
        model: master-founder
        in_service: 1873
        weapons: [{weapon: rocket-rack, replaces: slag-bombard}]
      - {id: extra-ladler, name: Extra Ladler, cost: 5, adds_model: ladler, most: 2}

  - id: chimney-strider
    name: Chimney Strider
    factions: [kiln-clans]
    troop_type: machine
    availability: common
    training: drilled
    cost: 95
    in_service: 1872
    other_costs: {coal: 3}
    background: It is seen an hour before it arrives, and smelled for a day after.
    rules: [fireproof]
    models:
      - id: chimney-strider
        name: Chimney Strider
        profiles:
          - {table: machine, stats: {Speed: 8", Gunnery: 5+, Hull: "4"}}
          - {table: facing, row: Front, stats: {Plate: "8", Breach: "10"}}
          - {table: facing, row: Sides, stats: {Plate: "6", Breach: "9"}}
          - {table: facing, row: Rear, stats: {Plate: "6", Breach: "8"}}
        traits: [Towering]
        weapons: [{weapon: cinder-pipe, traits: [Front Arc]}, iron-claw]
    options:
      - id: rocket-rack
        name: Rocket Rack
        cost: 15
        model: chimney-strider
        weapons: [{weapon: rocket-rack, replaces: iron-claw}]
      - id: glazed-strider
        name: Glazed Strider
        cost: 20
        model: chimney-strider
        is_version: true
        in_service: 1874
        stat_shifts: {Plate: 1}
    option_sets: [machine-fittings]

  - id: rolling-oven
    name: Rolling Oven
    factions: [kiln-clans]
    troop_type: machine
    availability: scarce
    training: drilled
    cost: 150
    in_service: 1873
    other_costs: {coal: 5}
    background: It bakes four hundred bricks on the way to a battle, and builds on what it takes.
    rules: [fireproof]
    models:
      - id: rolling-oven
        name: Rolling Oven
        profiles:
          - {table: machine, stats: {Speed: 5", Gunnery: 5+, Hull: "8"}}
          - {table: facing, row: Front, stats: {Plate: "9", Breach: "12"}}
          - {table: facing, row: Sides, stats: {Plate: "7", Breach: "10"}}
          - {table: facing, row: Rear, stats: {Plate: "7", Breach: "10"}}
        traits: [Towering]
        weapons: [{weapon: slag-bombard, traits: [Front Arc]}, cinder-pipe, cinder-pipe]
    options:
      - id: swivel-gun
        name: Swivel Gun
        cost: 6
        model: rolling-oven
        most: 2
        weapons: [{weapon: swivel-gun, replaces: cinder-pipe}]
    option_sets: [machine-fittings]

  - id: hired-ferrymen
    name: Hired Ferrymen
    troop_type: infantry
    availability: common
    training: drilled
    cost: 36
    in_service: 1871
    background: They will take either side across, and often both on one day.
    text: They carry the weapons of whoever pays them.
    rules: [waders]
    models:
      - id: ferryman
        name: Ferryman
        count: 4
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 4+, Fight: "3", Guard: "2", Nerve: "6", Wounds: "1"}}
        weapons: [{weapon: carbine, faction: sluice-wardens}, {weapon: crossbow, faction: kiln-clans}, boathook]
    options:
      - {id: extra-ferryman, name: Extra Ferryman, cost: 9, adds_model: ferryman, most: 4}
      - {id: cutlass, name: Cutlass, cost: 1, per_model: true, weapons: [{weapon: cutlass, replaces: boathook}]}

  - id: travelling-bonesetter
    name: Travelling Bonesetter
    troop_type: support
    availability: common
    training: levy
    cost: 22
    in_service: 1871
    background: Payment is in advance.
    rules: [mending]
    models:
      - id: bonesetter
        name: Bonesetter
        leads: true
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 6+, Fight: "1", Guard: "2", Nerve: "7", Wounds: "2"}}
        weapons: [knife]
      - id: litter-bearer
        name: Litter Bearer
        count: 0
        most: 2
        cost: 4
        profiles:
          - {table: profile, stats: {Move: 5", Aim: 6+, Fight: "1", Guard: "2", Nerve: "6", Wounds: "1"}}
        weapons: [knife]
    options:
      - id: pony-cart
        name: Pony Cart
        cost: 8
        stat_values: {Move: 8"}
        text: The cart carries every model of the unit.

hero_types:
  - id: flood-survivor
    name: Flood Survivor
    cost: 15
    factions: [sluice-wardens]
    troop_types: [infantry]
    stat_shifts: {Nerve: 1, Wounds: 1}
    rules: [rally]
    text: Nothing on a battlefield is as bad as that night was.
  - id: fire-walker
    name: Fire Walker
    cost: 18
    factions: [kiln-clans]
    troop_types: [infantry, cavalry]
    stat_shifts: {Fight: 1}
    weapons: [ember-pot]
    rules: [fireproof]
    text: Each clan has one who crossed the kiln floor for a bet.
  - id: wildfowler
    name: Wildfowler
    cost: 12
    troop_types: [infantry]
    stat_shifts: {Move: 1}
    weapons: [long-rifle]
    text: A lifetime of ducks has made other targets seem large.

special_orders:
  - id: sea-fog
    name: Sea Fog
    cost: 15
    detachment_types: [line, raiding]
    most_per_list: 1
    text: In the first turn, nothing can be seen at over 16".
  - id: hidden-ford
    name: Hidden Ford
    cost: 10
    detachment_types: [raiding]
    uses: 1
    secret_prompt: Where the ford is
    rules: [waders]
    text: Secretly note one stretch of deep water. Once a game, a unit may cross it as if it were shallow.
  - id: flare-post
    name: Flare Post
    cost: 20
    detachment_types: [line]
    uses: 3
    use_choices: [advance, hold]
    text: Three times a game, send up a flare. One unit then moves 3" or adds 1 to its Nerve for the turn.
  - id: smoke-issue
    name: Smoke Issue
    cost: 12
    detachment_types: [line, raiding]
    most_per_list: 1
    weapons: [smoke-pot]
    troop_types: [cavalry, support]
    text: Every Cavalry and Support unit in the army also carries a Smoke Pot.

scenarios:
  - id: low-water
    name: Low Water
    kind: Meeting
    text: The armies deploy within 8" of opposite edges, with a wreck in the middle of the table.
    objective: Whoever has more models within 6" of the wreck after six turns wins.
    scenario_rules: [Turning Tide]
    roles:
      - {id: salvager, name: Salvager, text: Both players take this role and roll for the first turn.}
  - id: the-last-ferry
    name: The Last Ferry
    kind: Assault
    text: A landing stage stands at the middle of one long edge.
    objective: The defender wins by holding the landing stage after six turns.
    scenario_rules: [Turning Tide]
    roles:
      - {id: attacker, name: Attacker, text: Deploys within 8" of the far edge and takes the first turn.}
      - id: defender
        name: Defender
        free_units: [hired-ferrymen]
        text: Deploys within 12" of the landing stage, and gets one unit of Hired Ferrymen on top of the list.

limits:
  - {categories: [command], detachment_types: [line], least: 1, most: 2}
  - {categories: [infantry], detachment_types: [line], least: 2, most: 6}
  - {categories: [command], detachment_types: [raiding], most: 1}
  - {categories: [infantry, cavalry], detachment_types: [raiding], least: 1, most: 4}
  - {categories: [support], most: 1, per: 2, per_categories: [infantry, cavalry]}
  - {categories: [training-veteran], scope: list, measure: percent, most: 50}
  - {categories: [artillery], most: 2}
  - {categories: [artillery], factions: [kiln-clans], most: 1, source: "The Brinewick army book (made up), Kiln Clans"}
  - {categories: [machine], scope: list, most: 1, per: 400}
  - {categories: [machine], detachment_types: [raiding], measure: cost, most: 150}
  - {categories: [scarce], scope: list, most: 2, per: 1, per_category: command}
  - {categories: [heroes], most: 2}
  - {categories: [special-orders], most: 2}
  - {units: [tide-reckoner], scope: list, most: 1}
  - {units: [ash-speaker], scope: list, most: 1}

alliances:
  - {faction: sluice-wardens, allies: [kiln-clans], most_detachments: 1, most_percent: 25}
  - faction: kiln-clans
    allies: [sluice-wardens]
    most_detachments: 1
    most_percent: 20
    source: The Brinewick army book (made up), Kiln Clans
