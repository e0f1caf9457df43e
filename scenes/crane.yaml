# A crane with a four-part block and tackle. It lifts 200 kg with a quarter of that on the winch,
# and its sheaves are only bends with no friction. Turn on the tension overlay, or cut a sling.
plumb: 1
view: {eye: [7.5, 3.6, 8.5], target: [1.9, 2.7, 0]}

bodies:
  - {name: yard, shape: {type: box, size: [200, 1, 200]}, position: [0, -0.5, 0], finish: stone}
  - name: crane
    friction: 0
    finish: wood
    shape:
      type: compound
      parts:
        - {type: box, size: [1.8, 0.45, 1.8], position: [0, 0.225, 0], finish: stone}
        - {type: box, size: [0.34, 5.4, 0.34], position: [0, 3.1, 0]}
        - {type: box, size: [5.2, 0.26, 0.26], position: [1.1, 5.42, 0]}
        - {type: box, size: [0.9, 0.9, 0.7], position: [-1.1, 5.2, 0], finish: stone}
        - &strut {type: box, size: [0.16, 2.8, 0.08], position: [1, 4.42, 0.2],
                  rotation: {axis: [0, 0, 1], degrees: -45}}
        - {<<: *strut, position: [1, 4.42, -0.2]}
        # The winch
        - {type: cylinder, radius: 0.2, length: 0.5, position: [0.38, 1.1, 0],
           rotation: &along_z [0.7071, 0, 0, 0.7071], <<: &paint {finish: metal, color: "#e0a020"}}
        - {type: capsule, radius: 0.03, length: 0.24, position: [3.008, 4.73, 0],
           rotation: *along_z, <<: *paint}
        # The upper block. Its cheeks keep the two turns apart.
        - &block
          type: compound
          position: [3.2, 5, 0]
          parts:
            - {type: cylinder, radius: 0.17, length: 0.24, rotation: *along_z,
               <<: &iron {finish: metal, color: "#3d434d"}}
            - {type: cylinder, radius: 0.04, length: 0.34, rotation: *along_z, <<: *iron}
            - &cheek {type: cylinder, radius: 0.3, length: 0.04, rotation: *along_z, <<: *paint}
            - {<<: *cheek, position: [0, 0, -0.12]}
            - {<<: *cheek, position: [0, 0, 0.12]}
  - name: hook
    mass: 10
    position: [3.2, 2, 0]
    friction: 0
    drag: 1
    shape:
      type: compound
      parts:
        - {<<: *block, position: [0, 0, 0]}
        - {type: capsule, radius: 0.07, length: 0.12, position: [0, -0.37, 0], <<: *iron}
  - {name: load, mass: 190, shape: {type: box, size: [1.2, 0.8, 1]}, position: [3.2, 0.4, 0],
     drag: 0.2, color: "#c98a52"}
  - &crate {mass: 20, shape: {type: box, size: [0.8, 0.8, 0.8]}, position: [1.5, 0.4, -2.2],
            color: "#d9a25f"}
  - {<<: *crate, position: [2.45, 0.4, -2.4], rotation: {axis: [0, 1, 0], degrees: 20}}
  - {<<: *crate, position: [1.95, 1.2, -2.3], rotation: {axis: [0, 1, 0], degrees: -12}}

ropes:
  - name: fall
    path: [[0.42, 1.1, -0.06], [3.034, 5.096, -0.06], [3.104, 5.166, -0.06], [3.2, 5.192, -0.06],
           [3.296, 5.166, -0.06], [3.366, 5.096, -0.06], [3.392, 5, -0.06], [3.392, 2, -0.06],
           [3.355, 1.887, -0.06], [3.259, 1.817, -0.06], [3.141, 1.817, -0.06],
           [3.045, 1.887, -0.06], [3.008, 2, -0.06], [3.008, 5, 0.06], [3.045, 5.113, 0.06],
           [3.141, 5.183, 0.06], [3.259, 5.183, 0.06], [3.355, 5.113, 0.06], [3.392, 5, 0.06],
           [3.392, 2, 0.06], [3.355, 1.887, 0.06], [3.259, 1.817, 0.06], [3.141, 1.817, 0.06],
           [3.045, 1.887, 0.06], [3.008, 2, 0.06], [3.008, 4.7, 0.06]]
    start: crane
    end: crane
    friction: 0
    spool: {stored: 0}
    <<: &line {radius: 0.018, color: "#e6d2a6"}
  - &sling {<<: *line, path: [[3.2, 1.52, 0], [2.65, 0.8, 0.45]], start: hook, end: load}
  - {<<: *sling, path: [[3.2, 1.52, 0], [3.75, 0.8, 0.45]]}
  - {<<: *sling, path: [[3.2, 1.52, 0], [2.65, 0.8, -0.45]]}
  - {<<: *sling, path: [[3.2, 1.52, 0], [3.75, 0.8, -0.45]]}

repeat: 14
timeline:
  - {at: 1, rope: fall, reel: 1.5}
  - {at: 6, rope: fall, reel: 0}
  - {at: 8, rope: fall, reel: -1.5}
  - {at: 13, rope: fall, reel: 0}
