format: 1
game: world-at-war
revision: da8a7b91509d5b2eaad6e70df2ef604886a88228d23af5ea3ea821aa5c05e764
name: Mixed troop
year: 1942
limits:
  points: 500
house_limits:
  support: 1
forces:
  - faction: us-army
    picks:
      - entry: m12-longstreet
        picks:
          - entry: m12a1
            picks:
              - pintle-mg
          - entry: m12a1
            picks:
              - m12a1e1
          - m12a1
          - entry: m12a2
            name: Взвод “Żółć” 🎲
            note: "One\nTwo"
            secret_note: In the barn
      - entry: write-in
        write_in:
          name: Halftrack
          type: support
          cost: 20.5
          year: 1941
          stats:
            Move: 9"
          weapons:
            - name: Flare gun
              stats:
                Range: 11"
              traits: Slow
            - name: MG
              stats:
                Range: 24"
                Damage: 3xD6
              traits: Auto, Double Suppression
          text: Carries ten.
