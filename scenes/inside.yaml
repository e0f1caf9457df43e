# The inside of a hollow sphere, under a field that pushes away from its centre. Keep running to
# come back to where you began, and look up at the crates overhead.
plumb: 1

gravity:
  - {type: sphere, strength: -9.81}

bodies:
  - {name: shell, layer: 1, shape: {type: sphere, radius: 14, hollow: true}, friction: 0.8,
     color: "#8fb9c9"}

  - position: [-5.16, -10.72, -7.37]
    rotation: [0.2802, 0, -0.1962, 0.9397]
    shape: &post
      type: compound
      finish: wood
      color: "#c9a172"
      parts:
        - {type: capsule, radius: 0.09, length: 2.6, position: [0, 3.5, 0],
           rotation: {axis: [0, 0, 1], degrees: 90}}
        - {type: cylinder, radius: 0.13, length: 4, position: [0, 2, 0]}
        - {type: sphere, radius: 0.24, position: [0, 4.1, 0]}
        - {type: cylinder, radius: 0.4, length: 0.5, position: [0, 0.02, 0]}
  - {shape: *post, position: [4.72, -2.43, -12.96], rotation: [-0.3214, 0.7544, 0.5567, -0.133]}
  - {shape: *post, position: [-9.29, 7, -7.79], rotation: [0.75, 0.171, -0.433, 0.4698]}
  - {shape: *post, position: [1.64, 13.16, 4.5], rotation: [-0.9254, 0, 0.3368, 0.1736]}
  - {shape: *post, position: [12.12, 0, 7], rotation: [-0.683, 0.5, 0.183, 0.5]}
  - {shape: *post, position: [-10.36, -3.62, 8.69], rotation: [-0.3913, 0, -0.4663, 0.7934]}

  - {mass: 10, shape: &crate {type: box, size: [1, 1, 1]},
     position: [3.15, -11.83, -5.45], rotation: [0.198, 0.085, 0.139, 0.967]}
  - {mass: 10, shape: *crate,
     position: [4.3, -11.11, -6.14], rotation: [0.168, 0.327, 0.239, 0.899]}
  - {mass: 10, shape: *crate, position: [3.5, -10.49, -5.39], rotation: [0.228, 0, 0.148, 0.962]}
  - {mass: 10, shape: *crate,
     position: [-0.96, -7.69, -10.93], rotation: [0.46, 0.154, 0.04, 0.874]}
  - {mass: 10, shape: *crate,
     position: [-5.13, -5.66, -11.01], rotation: [0.535, 0.422, 0.047, 0.73]}
  - {mass: 10, shape: *crate, position: [8.89, -6.7, -7.46], rotation: [0.304, 0.038, 0.397, 0.865]}
  - {mass: 10, shape: *crate, position: [-3.45, 1.17, -12.89], rotation: [0.737, 0.175, 0, 0.653]}
  - {mass: 10, shape: *crate, position: [5.13, 8.61, -8.89], rotation: [0.785, 0, 0.453, 0.423]}
  - {mass: 10, shape: *crate, position: [0, 13.2, -2.33], rotation: [0.996, 0, 0, 0.087]}
  - {mass: 10, shape: *crate,
     position: [-4.74, 9.48, 8.21], rotation: [-0.708, 0.066, -0.594, 0.377]}
  - {mass: 10, shape: *crate, position: [2.19, -4.58, 12.4], rotation: [-0.565, 0, 0.1, 0.819]}
  - {mass: 10, shape: *crate, position: [-11.43, -6.7, -2.02], rotation: [0.087, 0, -0.492, 0.866]}
  - {mass: 10, shape: *crate, position: [13, 2.33, -2.29], rotation: [-0.198, 0.272, 0.74, 0.583]}

ropes:
  - {path: [[-5.06, -7.66, -5.44], [-6.48, -9.79, -5.53]],
     <<: &cord {radius: 0.05, nodes: 28, drag: 0.05, tube: {twist: 2.5}}}
  - {path: [[-2.75, -8.58, -5.72], [-3.26, -11.28, -5.74]], <<: *cord}
  - {path: [[4.52, -1.05, -9.61], [6.61, -1.9, -10.65]], <<: *cord}
  - {path: [[2.62, -2.63, -10.01], [2.2, -2.39, -12.36]], <<: *cord}
  - {path: [[-7.74, 5.49, -4.89], [-10.21, 5.31, -5.63]], <<: *cord}
  - {path: [[-6.32, 5.11, -6.91], [-6.86, 7, -8.44]], <<: *cord}
  - {path: [[0.27, 9.81, 4.19], [0.59, 10.73, 6.34]], <<: *cord}
  - {path: [[2.21, 10.11, 2.63], [1.91, 12.59, 2.08]], <<: *cord}
  - {path: [[8.64, 0.62, 6.24], [10.83, 1.92, 7.22]], <<: *cord}
  - {path: [[9.72, -0.62, 4.36], [12.07, 0.16, 4.54]], <<: *cord}
  - {path: [[-8.55, -1.82, 6.13], [-11.04, -2.73, 6.61]], <<: *cord}
  - {path: [[-7.14, -3.67, 7.04], [-7.32, -3.83, 9.5]], <<: *cord}

characters:
  - {name: player, position: [0, -13.25, 0], forward: [0, 0, -1], input: view, radius: 0.4,
     height: 1.4,
     max_speed: 7, acceleration: 30, air_acceleration: 10}

cameras:
  # Only the ground, on layer 1, pulls the camera in.
  - {name: view, follow: player, distance: 6.5, pitch: 20, field_of_view: 75, obstruction_mask: [1]}
