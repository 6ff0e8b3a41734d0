# A made-up game that uses what orchard-war.yaml leaves out.
format: 1
id: fen-war
name: Fen War
force_word: band
costs: [points]
factions: [{id: fenfolk, name: Fenfolk}, {id: riverfolk, name: Riverfolk}, {id: hillfolk, name: Hillfolk}]
troop_types: [{id: infantry, name: Infantry}, {id: cavalry, name: Cavalry}, {id: support, name: Support}]
detachment_types: [{id: band, name: Band}]
tables:
  - {id: profile, name: Profile, stats: [Move, Aim]}
  - {id: weapon, name: Weapon, for_weapons: true, stats: [Range, Damage]}
weapons:
  - {id: pike, name: Pike, stats: {Range: "2", Damage: "1"}}
  - {id: sabre, name: Sabre, stats: {Range: "1", Damage: "1"}}
  - {id: pistol, name: Pistol, stats: {Range: "6", Damage: "1"}}
  - {id: great-axe, name: Great Axe, stats: {Range: "1", Damage: "3"}}
  - {id: fire-pot, name: Fire Pot, stats: {Range: "8", Damage: "2"}}
  - {id: crossbow, name: Crossbow, stats: {Range: "18", Damage: "+1"}}
  - {id: swivel-gun, name: Swivel Gun, stats: {Range: "30", Damage: "4"}}
option_sets:
  - id: trappings
    name: Trappings
    options:
      - {id: banner, name: Heron Banner, cost: 15, most_per_list: 1}
      - {id: lantern, name: Lantern, cost: 2, group: Gear, group_most: 2}
      - {id: horn, name: Horn, cost: 3, group: Gear}
      - {id: spyglass, name: Spyglass, cost: 4, group: Gear, stat_shifts: {Aim: 1}}
units:
  - id: reed-guard
    name: Reed Guard
    troop_type: infantry
    cost: 60
    models:
      - id: reeve
        name: Reeve
        leads: true
        weapons: [sabre, pistol]
        profiles: [{table: profile, stats: {Move: "5", Aim: "+1"}}]
      - {id: guard, name: Guard, count: 5, weapons: [pike], profiles: [{table: profile, stats: {Move: "5", Aim: "+0"}}]}
    options:
      - {id: more, name: More guards, adds_model: guard, most: 5, cost: 9}
      - id: thrower
        name: Thrower
        model: guard
        cost: 8
        for_every: 5
        for_every_of: guard
        weapons: [{weapon: fire-pot, replaces: pike}]
      - id: swivel-team
        name: Swivel team
        model: guard
        team: 2
        most: 5
        cost: 20
        weapons: [{weapon: swivel-gun, replaces: pike}]
      - {id: crossbows, name: Crossbows, per_model: true, cost: 3, weapons: [{weapon: crossbow, replaces: pike}]}
      - id: steel-bows
        name: Steel bows
        cost: 5
        weapon_changes: [{weapon: crossbow, stat_values: {Range: "24"}, stat_shifts: {Damage: 1}}]
      - {id: great-axe, name: Great axe, model: reeve, cost: 6, weapons: [great-axe], gives_up: [pistol, sabre]}
    option_sets: [{option_set: trappings, model: reeve}]
  - id: riders
    name: Riders
    troop_type: cavalry
    least_models: 2
    models:
      - {id: rider, name: Rider, count: 0, cost: 20, weapons: [sabre], profiles: [{table: profile, stats: {Move: "9", Aim: "+0"}}]}
    options: [{id: pistol, name: Pistol, model: rider, cost: 2, most_per_unit: 2, weapons: [pistol]}]
    option_sets: [trappings]
  - id: bog-cannon
    name: Bog Cannon
    troop_type: support
    cost: 120
    models: [{id: cannon, name: Bog Cannon, weapons: [swivel-gun], profiles: [{table: profile, stats: {Move: "2", Aim: "+0"}}]}]
limits:
  - {categories: [support], most: 1, factions: [fenfolk]}
  - {categories: [support], most: 1, per: 2, per_categories: [infantry, cavalry]}
alliances:
  - {faction: fenfolk, allies: [riverfolk], most_detachments: 1, most_percent: 25, source: Page 4}
gaps:
  - {id: mud, text: What mud does to the cannon is torn out., units: [bog-cannon]}
