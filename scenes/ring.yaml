# A ring to run along, and round. Go over the top, through the hole and back underneath. Its field
# pulls toward the nearest point of a circle.
plumb: 1

gravity:
  - {type: ring, radius: 11}

bodies:
  - name: ring
    layer: 1
    color: "#d2a56d"
    friction: 0.9
    shape:
      type: compound
      parts:
        - {type: capsule, radius: 2.5, length: 3.44, position: [0, 0, 10.86],
           rotation: [0, 0, 0.7071, 0.7071]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [3.36, 0, 10.33],
           rotation: [0.1106, 0.1106, 0.6984, 0.6984]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [6.39, 0, 8.79],
           rotation: [0.2185, 0.2185, 0.6725, 0.6725]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [8.79, 0, 6.39],
           rotation: [0.321, 0.321, 0.63, 0.63]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [10.33, 0, 3.36],
           rotation: [0.4156, 0.4156, 0.5721, 0.5721]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [10.86, 0, 0],
           rotation: [0.5, 0.5, 0.5, 0.5]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [10.33, 0, -3.36],
           rotation: [0.5721, 0.5721, 0.4156, 0.4156]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [8.79, 0, -6.39],
           rotation: [0.63, 0.63, 0.321, 0.321]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [6.39, 0, -8.79],
           rotation: [0.6725, 0.6725, 0.2185, 0.2185]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [3.36, 0, -10.33],
           rotation: [0.6984, 0.6984, 0.1106, 0.1106]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [0, 0, -10.86],
           rotation: [0.7071, 0.7071, 0, 0]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [-3.36, 0, -10.33],
           rotation: [0.6984, 0.6984, -0.1106, -0.1106]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [-6.39, 0, -8.79],
           rotation: [0.6725, 0.6725, -0.2185, -0.2185]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [-8.79, 0, -6.39],
           rotation: [0.63, 0.63, -0.321, -0.321]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [-10.33, 0, -3.36],
           rotation: [0.5721, 0.5721, -0.4156, -0.4156]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [-10.86, 0, 0],
           rotation: [0.5, 0.5, -0.5, -0.5]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [-10.33, 0, 3.36],
           rotation: [0.4156, 0.4156, -0.5721, -0.5721]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [-8.79, 0, 6.39],
           rotation: [0.321, 0.321, -0.63, -0.63]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [-6.39, 0, 8.79],
           rotation: [0.2185, 0.2185, -0.6725, -0.6725]}
        - {type: capsule, radius: 2.5, length: 3.44, position: [-3.36, 0, 10.33],
           rotation: [0.1106, 0.1106, -0.6984, -0.6984]}

  - position: [6.39, 2.45, -8.79]
    rotation: [0, 0.9848, 0, -0.1736]
    shape: &post
      type: compound
      finish: metal
      color: "#d5d9e0"
      parts:
        - {type: capsule, radius: 0.09, length: 2.6, position: [0, 3.5, 0],
           rotation: {axis: [0, 0, 1], degrees: 90}}
        - {type: cylinder, radius: 0.13, length: 4, position: [0, 2, 0]}
        - {type: sphere, radius: 0.24, position: [0, 4.1, 0]}
        - {type: cylinder, radius: 0.4, length: 0.5, position: [0, 0.02, 0]}
  - {shape: *post, position: [-5.14, 1.22, -7.07], rotation: [0.4045, 0, -0.2939, 0.866]}
  - {shape: *post, position: [-11.5, 2.12, 3.74], rotation: [-0.1175, 0.683, 0.2306, 0.683]}
  - {shape: *post, position: [0, -2.45, 10.86], rotation: [0, 0, 1, 0]}
  - {shape: *post, position: [12.66, 0, 4.11], rotation: [0.3851, 0.183, -0.593, 0.683]}

  - {mass: 10, shape: &crate {type: box, size: [1, 1, 1]},
     position: [7.56, 2.64, -5.49], rotation: [-0.118, 0.861, 0.231, 0.439]}
  - {mass: 10, shape: *crate,
     position: [2.54, 1.52, -7.82], rotation: [-0.078, 0.855, 0.494, 0.135]}
  - {mass: 10, shape: *crate, position: [0, 3.05, -10.86], rotation: [0, 1, 0, 0]}
  - {mass: 10, shape: *crate,
     position: [-2.47, -1.04, -7.61], rotation: [0.128, 0.567, 0.809, -0.09]}
  - {mass: 10, shape: *crate, position: [-8.36, 3, -6.07], rotation: [0.04, 0.888, 0.078, -0.452]}
  - {mass: 10, shape: *crate, position: [-7.48, 0.53, -2.43], rotation: [0.378, 0.62, 0.52, -0.45]}
  - {mass: 10, shape: *crate, position: [-6.32, 0, 4.59], rotation: [0.63, 0.321, 0.321, -0.63]}
  - {mass: 10, shape: *crate,
     position: [-4.02, 2.16, 12.38], rotation: [-0.378, 0.145, -0.06, -0.913]}
  - {mass: 10, shape: *crate,
     position: [7.28, -2.64, 10.02], rotation: [0.919, 0.08, -0.298, 0.246]}
  - {mass: 10, shape: *crate, position: [7.2, 2.34, 5.23], rotation: [-0.305, 0.427, 0.155, 0.837]}

ropes:
  - {path: [[7.56, 5.85, -9.22], [7.53, 3.87, -10.45]],
     <<: &cord {radius: 0.05, nodes: 28, drag: 0.05, tube: {twist: 2.5}}}
  - {path: [[5.21, 5.85, -8.36], [5.34, 4.05, -6.83]], <<: *cord}
  - {path: [[-4.44, 3.56, -4.39], [-5.58, 4.06, -6.54]], <<: *cord}
  - {path: [[-2.37, 2.29, -4.99], [-2.34, 2.33, -7.61]], <<: *cord}
  - {path: [[-13.07, 4.87, 5.5], [-10.88, 3.8, 5.84]], <<: *cord}
  - {path: [[-13.16, 5.26, 3.03], [-10.98, 4.6, 1.89]], <<: *cord}
  - {path: [[1.25, -5.85, 10.86], [1.65, -3.81, 9.57]], <<: *cord}
  - {path: [[-1.25, -5.85, 10.86], [-1.98, -3.74, 9.49]], <<: *cord}
  - {path: [[15.61, 0.84, 6.05], [13.4, 0.38, 7.19]], <<: *cord}
  - {path: [[16.18, -0.84, 4.28], [14.13, -1.89, 4.08]], <<: *cord}

characters:
  - {name: player, position: [10.86, 3.22, 0], forward: [-0.5, 0, -1], input: view, radius: 0.4,
     height: 1.4,
     max_speed: 7, acceleration: 30, air_acceleration: 10}

cameras:
  # Only the ground, on layer 1, pulls the camera in.
  - {name: view, follow: player, distance: 12, pitch: 30, obstruction_mask: [1]}
