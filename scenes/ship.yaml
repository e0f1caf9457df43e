# Lines on a rolling ship, which is one kinematic body. With `frame: ship` they are tied to it and
# feel its roll: the coil and the loose line keep their places by friction, and the halyards swing.
plumb: 1
view: {eye: [7, 8, 10], target: [0.6, 3, 0]}

bodies:
  - {name: sea, shape: {type: box, size: [400, 1, 400]}, position: [0, -0.5, 0], finish: water,
     collision_mask: none}
  - name: ship
    motion: kinematic
    friction: 0.8
    finish: wood
    shape:
      type: compound
      parts:
        - {type: mesh, file: models/hull.obj, finish: planks, color: "#8a5632"}
        - {type: mesh, file: models/deck.obj, finish: planks}
        - {type: mesh, file: models/rails.obj, finish: plain, color: "#b8452f"}
        # Cabin, hatch and capstan
        - {type: box, size: [1.3, 1.1, 2.1], position: [-3.25, 1.55, 0], finish: planks,
           color: "#efe3c8"}
        - {type: box, size: [1, 0.3, 1.2], position: [-1.4, 1.15, 0], finish: crate}
        - {type: cylinder, radius: 0.15, length: 0.6, position: [3.55, 1.3, 0]}
        # Mast, yard and bowsprit
        - {type: cylinder, radius: 0.13, length: 5.6, position: [0.4, 3.8, 0]}
        - {type: capsule, radius: 0.07, length: 3.6, position: [0.6, 5.2, 0],
           rotation: {axis: [1, 0, 0], degrees: 90}}
        - {type: capsule, radius: 0.07, length: 2, position: [5.3, 2.15, 0],
           rotation: {axis: [0, 0, 1], degrees: -72}}

ropes:
  - {name: forestay, path: [[0.5, 6.5, 0], [6.2, 2.52, 0]], length: 7.03, end: fixed, frame: ship,
     radius: 0.03, color: &hemp "#f2dcae"}
  - {name: backstay, path: [[0.3, 6.5, 0], [-3.8, 2.13, 0]], length: 6.1, end: fixed, frame: ship,
     radius: 0.03, color: *hemp}
  - {name: port_brace, path: [[0.6, 5.2, -1.8], [-2.4, 1.5, -1.55]], length: 4.95, end: fixed,
     frame: ship, radius: 0.03, color: *hemp}
  - {name: starboard_brace, path: [[0.6, 5.2, 1.8], [-2.4, 1.5, 1.55]], length: 4.95, end: fixed,
     frame: ship, radius: 0.03, color: *hemp}
  - {name: short_halyard, path: [[0.6, 5.15, -1.1], [0.6, 2, -1.1]], frame: ship, radius: 0.03,
     color: "#ffc94a"}
  - {name: long_halyard, path: [[0.6, 5.15, 0.9], [0.6, 1.1, 0.9], [1.6, 1.1, 0.8]], frame: ship,
     radius: 0.03, color: "#58c4e8"}
  - {name: loose_line, path: [[-3.6, 2.3, -0.8], [-1.4, 2.3, 0.1], [0, 2.3, -0.9]], curve: spline,
     start: free, frame: ship, radius: 0.03, bend: 0.003, color: "#f4f1ea"}
  - name: coil
    path: [[2.75, 1.04, 0], [2.69, 1.04, 0.15], [2.5, 1.04, 0.17], [2.38, 1.04, 0],
           [2.48, 1.04, -0.21], [2.73, 1.04, -0.23], [2.88, 1.04, 0], [2.75, 1.04, 0.26],
           [2.44, 1.04, 0.28], [2.25, 1.04, 0], [2.42, 1.04, -0.32], [2.8, 1.04, -0.34],
           [3.01, 1.04, 0], [2.82, 1.04, 0.38], [2.37, 1.04, 0.4], [2.12, 1.04, 0],
           [2.35, 1.04, -0.43], [2.86, 1.04, -0.45], [3.15, 1.04, 0]]
    curve: spline
    start: free
    frame: ship
    radius: 0.03
    color: "#f0604d"

# A roll of 14 degrees to either side, every 6 seconds.
repeat: 6
timeline:
  - {at: 0, body: ship, spin: [14.4, 0, 0]}
  - {at: 0.3, body: ship, spin: [13, 0, 0]}
  - {at: 0.6, body: ship, spin: [10.3, 0, 0]}
  - {at: 0.9, body: ship, spin: [6.6, 0, 0]}
  - {at: 1.2, body: ship, spin: [2.3, 0, 0]}
  - {at: 1.5, body: ship, spin: [-2.3, 0, 0]}
  - {at: 1.8, body: ship, spin: [-6.6, 0, 0]}
  - {at: 2.1, body: ship, spin: [-10.3, 0, 0]}
  - {at: 2.4, body: ship, spin: [-13, 0, 0]}
  - {at: 2.7, body: ship, spin: [-14.4, 0, 0]}
  - {at: 3, body: ship, spin: [-14.4, 0, 0]}
  - {at: 3.3, body: ship, spin: [-13, 0, 0]}
  - {at: 3.6, body: ship, spin: [-10.3, 0, 0]}
  - {at: 3.9, body: ship, spin: [-6.6, 0, 0]}
  - {at: 4.2, body: ship, spin: [-2.3, 0, 0]}
  - {at: 4.5, body: ship, spin: [2.3, 0, 0]}
  - {at: 4.8, body: ship, spin: [6.6, 0, 0]}
  - {at: 5.1, body: ship, spin: [10.3, 0, 0]}
  - {at: 5.4, body: ship, spin: [13, 0, 0]}
  - {at: 5.7, body: ship, spin: [14.4, 0, 0]}
