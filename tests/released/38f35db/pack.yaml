format: 1
id: orchard-war
name: Orchard War
summary: Gnomes against moles.
source: The Orchard Book
covers:
  - Gnomes, mostly
lacks:
  - Badgers
force_word: patrol
has_years: true
costs:
  - points
  - acorns
readings:
  - id: smudge
    source_has: A smudge
    we_use: 4+
    why: It looks like a four.
factions:
  - id: gnomes
    name: Gnomes
  - id: moles
    name: Moles
troop_types:
  - id: infantry
    name: Infantry
    symbol: infantry
  - id: support
    name: Support
  - id: armour
    name: Armour
availabilities:
  - id: rare
    name: Rare
training_levels:
  - id: green
    name: Green
  - id: ripe
    name: Ripe
detachment_types:
  - id: foot
    name: Foot
  - id: wheeled
    name: Wheeled
tables:
  - id: profile
    name: Profile
    note: In inches.
    stats:
      - Move
      - Aim
      - name: Wounds
        tracked: true
  - id: hull
    name: Hull
    stats:
      - Plate
  - id: weapon
    name: Weapon
    for_weapons: true
    stats:
      - Range
      - Rate
  - id: tool
    name: Tool
    for_weapons: true
    stats:
      - Reach
rules:
  - id: sticky
    name: Sticky/X
    text: "The target loses X moves.\nIt may wash."
    tracked: true
    see_also:
      - damp
  - id: damp
    name: Damp
    text: Everything is.
    general: true
  - id: brave
    name: Brave
    source: Page 9
    readings:
      - smudge
weapons:
  - id: sling
    name: Sling
    stats:
      Range: 12"
      Rate: 1:2
  - id: bow
    name: Bow
    stats:
      Range: 24"
      Rate: '1'
    stat_readings:
      Rate: smudge
  - id: hose
    name: Hose, long
    stats:
      Range: 6"
      Rate: '+3'
    traits:
      - Sticky/2
    rules:
      - damp
  - id: pips
    name: Pips
    stats:
      Range: 4"
    remark: The rate is torn out.
  - id: trowel
    name: Trowel
    stats:
      Reach: 1"
    table: tool
units:
  - id: squad
    name: Squad
    cost: 55
    in_service: 1901
    troop_type: infantry
    training: green
    most_models: 7
    models:
      - id: boss
        name: Boss
        leads: true
        profiles:
          - stats:
              Move: 5"
              Aim: 3+
              Wounds: '2'
            table: profile
        weapons:
          - trowel
      - id: gnome
        name: Gnome
        count: 4
        profiles:
          - stats:
              Move: 5"
              Aim: 4+
              Wounds: '1'
            stat_readings:
              Aim: smudge
            table: profile
        weapons:
          - sling
    options:
      - id: bows
        name: Bows
        cost: 10
        weapons:
          - weapon: bow
            replaces: sling
      - id: hoseman
        name: Hoseman
        cost: 8
        model: gnome
        most: 2
        weapons:
          - weapon: hose
            replaces: sling
      - id: pips
        name: Pips
        cost: 2
        per_model: true
        weapons:
          - pips
      - id: more
        name: More gnomes
        cost: 9
        most: 3
        adds_model: gnome
      - id: drill
        name: Drill
        cost: 5
        other_costs:
          acorns: 1
        training: ripe
        stat_shifts:
          Aim: -1
      - id: boots
        name: Boots
        cost: 3
        stat_values:
          Move: 7"
        excludes:
          - bows
      - id: flag
        name: Flag
        cost: 4
        model: boss
        rules:
          - brave
        requires:
          - drill
      - id: boss-bow
        name: Boss's bow
        cost: 3
        model: boss
        weapons:
          - bow
  - id: barrow
    name: Barrow
    factions:
      - gnomes
    troop_type: armour
    availability: rare
    least_models: 1
    most_models: 2
    background: It squeaks.
    models:
      - id: barrow
        name: Barrow
        cost: 100
        in_service: 1902
        until: 1905
        count: 0
        least: 1
        profiles:
          - stats:
              Plate: '3'
            table: hull
            row: Front
          - stats:
              Plate: '1'
            table: hull
            row: Rear
        traits:
          - Slow, loud
        weapons:
          - weapon: sling
            mount: left
          - weapon: sling
            mount: right
            traits:
              - Fixed
    options:
      - id: tin
        name: Tin
        model: barrow
        group: Cladding
        is_default: true
      - id: iron
        name: Iron
        cost: 20
        in_service: 1904
        model: barrow
        group: Cladding
        is_version: true
        stat_shifts:
          Plate: 2
      - id: hose
        name: Hose
        cost: 7
        model: barrow
        most: 2
        weapons:
          - weapon: hose
            replaces: sling
      - id: pips
        name: Pips
        cost: 1
        model: barrow
        most: 2
        weapons:
          - pips
  - id: sprayer
    name: Sprayer
    cost: 30
    other_costs:
      acorns: 2
    in_service: 1901
    troop_type: support
    models:
      - id: sprayer
        name: Sprayer
        count: 2
        profiles:
          - stats:
              Move: 4"
              Aim: 5+
              Wounds: '1'
            table: profile
        weapons:
          - hose
          - weapon: trowel
            faction: moles
hero_types:
  - id: elder
    name: Elder
    cost: 15
    factions:
      - gnomes
    troop_types:
      - support
    stat_shifts:
      Wounds: 1
    weapons:
      - pips
    rules:
      - brave
special_orders:
  - id: harvest
    name: Harvest
    cost: 5
    detachment_types:
      - foot
    most_per_list: 1
    weapons:
      - sling
    troop_types:
      - infantry
    uses: 2
    use_choices:
      - apples
      - pears
    secret_prompt: Which tree
scenarios:
  - id: raid
    name: Raid
    kind: At night
    objective: Take the shed.
    scenario_rules:
      - Darkness
    roles:
      - id: raider
        name: Raider
        free_units:
          - sprayer
limits:
  - categories:
      - infantry
    detachment_types:
      - foot
    most: 3
  - categories:
      - rare
    units:
      - sprayer
    scope: list
    most: 4
    per: 100
    source: Page 2
gaps:
  - id: heroes
    text: How many heroes a patrol gets is torn out.
    kind: count
    category: heroes
