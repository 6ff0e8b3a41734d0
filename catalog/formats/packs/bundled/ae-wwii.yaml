format: 1
id: ae-wwii
name: AE-WWII
summary: Weird War II skirmishes, built from detachments, heroes and special orders.
source: Over the Wire 6 (August 2008)

covers:
  - One unit, Combat Engineers, for the US Army, the Red Army and the Wehrmacht.
  - The Sapper hero type, three special orders, and which of the five detachment types may take each.
  - The scenario Clear the Field, and the rules for demolition, satchel charges and area suppression.
lacks:
  - Every other unit, hero type, special order and scenario.
  - The profiles of the three rifles and of Grenades.
  - What Veteran training changes in play.
  - The text of five weapon traits, which the extract names and does not define.

readings:
  - id: one-hero
    source_has: Nothing on which models of a unit a hero type applies to
    we_use: A hero type goes to one model of a unit, at most one per unit
    why: The source is silent, so a Sapper with DR 5 stands beside one engineer with DR 4.

factions:
  - {id: us-army, name: US Army}
  - {id: red-army, name: Red Army}
  - {id: wehrmacht, name: Wehrmacht}
troop_types:
  - {id: infantry, name: Infantry, symbol: infantry}
  - {id: support, name: Support, symbol: support}
  - {id: specialist, name: Specialist, symbol: specialist}
training_levels:
  - {id: regular, name: Regular}
  - {id: veteran, name: Veteran}
detachment_types:
  - {id: command, name: Command}
  - {id: infantry, name: Infantry}
  - {id: motorized-infantry, name: Motorized Infantry}
  - {id: support, name: Support}
  - {id: veteran, name: Veteran}

tables:
  - id: profile
    name: Profile
    stats: [M, RC, CC, A, S, {name: DR, tracked: true}, {name: W, tracked: true}]
  - id: weapon
    name: Weapon
    for_weapons: true
    stats: [Range, Strength, ROF]

rules:
  - id: demolition
    name: Demolition
    text: >-
      A satchel charge placed on a terrain feature removes it when detonated, and models inside take the
      charge's hit. One engineer can bring down a feature up to 6" square, and each further engineer working
      at the same time adds 6". Hills, woods and the like are immune.
  - id: satchel-charges
    name: Satchel Charges
    text: >-
      Place one in base contact (1 Action Point) and detonate it from within 12" (1 AP). To plant one on a
      vehicle, first beat it in close combat (1 AP), then plant (1 AP). Or throw it like a grenade (2 AP),
      with half the deviation.
  - id: limited-supply
    name: Limited Supply (X)
    tracked: true
    text: Each model can use the weapon X times a scenario. Vehicles ignore the limit.
  - id: area-suppression
    name: Suppression with area weapons
    text: >-
      Every unit in the area checks. Direct fire needs range but no roll to hit; the Drive check is penalised
      by the weapon's base Strength without its dice, and cover still helps. Indirect fire aims at a point in
      range and rolls base RC with no long-range penalty: a hit gives the base Strength as the penalty, a miss
      half of it rounded down, and cover counts only as it does against area weapons. A weapon that needs a
      spotter still needs one.
  - id: pooled-orders
    name: Detachments and special orders
    source: Over the Wire 1 (March 2008)
    text: >-
      A list may hold several detachments, each built on its own and of any type. Special orders are pooled
      for the side, and one that affects a detachment affects them all.
  - {id: indirect, name: Indirect}
  - {id: aoe, name: AoE, see_also: [area-suppression]}
  - {id: no-cover, name: No Cover}
  - {id: swappable, name: Swappable}
  - {id: terrifying, name: Terrifying}

weapons:
  - {id: m1-garand, name: M1 Garand}
  - {id: gew-43, name: GEW-43}
  - {id: svt-40, name: SVT-40}
  - {id: grenades, name: Grenades}
  - id: satchel-charges
    name: Satchel Charges
    stats: {Range: "6", Strength: 6+2d6, ROF: "1:2"}
    traits: [Indirect, 3" AoE, Limited Supply (3)]
    rules: [satchel-charges]
  - id: molotov-cocktail
    name: Molotov Cocktail
    stats: {Range: "6", Strength: 3+d6, ROF: "1:2"}
    traits: [Indirect, 1½" AoE, No Cover, Swappable, Terrifying]

units:
  - id: combat-engineers
    name: Combat Engineers
    troop_type: specialist
    training: regular
    models:
      - id: engineer
        name: Engineer
        count: 2
        profiles:
          - table: profile
            stats: {M: "3", RC: 4+, CC: "3", A: "3", S: "2", DR: "4", W: "1"}
        weapons:
          - {weapon: m1-garand, faction: us-army}
          - {weapon: svt-40, faction: red-army}
          - {weapon: gew-43, faction: wehrmacht}
          - grenades
          - satchel-charges
        rules: [demolition]
    options:
      - id: veteran
        name: Veteran
        training: veteran
        text: The training level becomes Veteran. What that changes in play is not in source; no stat moves.

hero_types:
  - id: sapper
    name: Sapper
    readings: [one-hero]
    text: His satchel charges and grenades scatter 2" less.
    stat_shifts: {DR: 1}
    weapons: [satchel-charges, grenades]
    rules: [demolition]

special_orders:
  - id: trap
    name: Trap
    detachment_types: [command, infantry, motorized-infantry, support, veteran]
    most_per_list: 1
    uses: 1
    secret_prompt: The terrain piece that holds the trap
    rules: [pooled-orders]
    text: >-
      Once the table is set and before deployment, secretly pick one terrain piece. Once per game, when an
      activated enemy model moves in or near it, you may spring the trap: Strength 5+1d6, 1½" area, centred on
      that model.
  - id: molotov-cocktails
    name: Molotov Cocktails
    detachment_types: [command, infantry, motorized-infantry, support, veteran]
    weapons: [molotov-cocktail]
    troop_types: [infantry, support, specialist]
    rules: [pooled-orders]
    text: Every Infantry, Support and Specialist unit in the list also carries Molotov Cocktails.
  - id: minefield
    name: Minefield
    detachment_types: [command, infantry, support, veteran]
    uses: 3
    use_choices: [anti-personnel, anti-vehicular]
    rules: [pooled-orders, demolition]
    text: >-
      After sides are chosen and before deployment, lay three 6"x6" fields, not in buildings or bunkers and
      not within 6" of scenario terrain. Each is anti-personnel (Strength 6+1d6, 1½" area) or anti-vehicular
      (Strength 8+2d6, ½" area), openly marked. Fields may overlap, and then the type that goes off is random.
      Each Movement action inside one sets off a mine on a d6 roll of 1 or 2, centred on the mover. A field is
      cleared by Demolition, or by an artillery strike or a thrown satchel charge with at least half its area
      on the field; models in it are then hit as if by a mine.

scenarios:
  - id: clear-the-field
    name: Clear the Field
    kind: Planned
    text: Roles are by agreement, or chosen by the player with the higher d6.
    objective: >-
      The primary objective is the attacker's if at least four minefields are gone at the end, and otherwise
      the defender's.
    scenario_rules: [Voluntary Withdrawal, Terrain Features (Minefields), Compulsory Units (Combat Engineers)]
    roles:
      - id: attacker
        name: Attacker
        free_units: [combat-engineers]
        text: >-
          Gets one compulsory Combat Engineers unit on top of the list: it cannot be removed, counts against
          no limit, gains from special orders, and more may be picked as usual. Deploys second, within 6" of
          the edge opposite the defender's, with no model within 10" of an enemy.
      - id: defender
        name: Defender
        text: >-
          Lays six 6"x6" minefields of both types, none within 6" of a table edge, picks an edge, and deploys
          within 24" of it.

gaps:
  - id: slots
    kind: slots
    text: Which units a detachment of this type must take is not in the source.
  - id: infantry
    kind: count
    category: infantry
    text: How many Infantry units a detachment may take is not in the source.
  - id: support
    kind: count
    category: support
    text: How many Support units a detachment may take is not in the source.
  - id: specialist
    kind: count
    category: specialist
    text: How many Specialist units a detachment may take is not in the source.
  - id: training
    text: A detachment's training allowances are not in the source.
  - id: special-orders
    kind: count
    category: special-orders
    text: How many special orders a detachment gets is not in the source.
  - id: heroes
    kind: count
    category: heroes
    text: How many heroes a detachment gets is not in the source.
  - id: who-may-be-a-hero
    category: heroes
    text: Who may be a hero is not in the source.
