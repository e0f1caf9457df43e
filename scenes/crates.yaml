# Run round a small planet, and knock the stacks over. Press V to watch the crates go grey as they
# fall asleep. The large ones use `sleep: float`, and are yellow for a moment first.
plumb: 1

gravity:
  - {type: sphere}

bodies:
  - {name: planet, layer: 1, shape: {type: sphere, radius: 10}, friction: 0.8, finish: grass}

  - position: [-4.34, 8.48, -3.04]
    rotation: [-0.1581, 0, 0.2258, 0.9613]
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
  - {shape: *post, position: [9.81, 0.87, -1.73], rotation: [0.1173, 0.2522, -0.6653, 0.6928]}
  - {shape: *post, position: [-2.62, -6.43, 7.2], rotation: [0.383, 0.2988, 0.8214, 0.2988]}

  - {mass: 8, shape: &crate {type: box, size: [1, 1, 1]},
     position: [-0.29, 9.15, -5.17], rotation: [-0.254, 0.015, 0.011, 0.967]}
  - {mass: 8, shape: *crate, position: [0.91, 9.1, -5.18], rotation: [-0.255, 0, -0.045, 0.966]}
  - {mass: 8, shape: *crate, position: [2.11, 8.94, -5.11], rotation: [-0.254, -0.015, -0.1, 0.962]}
  - {mass: 8, shape: *crate,
     position: [0.34, 10.02, -5.68], rotation: [-0.255, 0.007, -0.017, 0.967]}
  - {mass: 8, shape: *crate,
     position: [1.66, 9.9, -5.65], rotation: [-0.255, -0.007, -0.073, 0.964]}
  - {mass: 8, shape: *crate, position: [1.09, 10.85, -6.17], rotation: [-0.255, 0, -0.045, 0.966]}
  - {mass: 8, shape: *crate, position: [-2.97, -1.81, -9.92], rotation: [-0.759, 0.1, 0.103, 0.635]}
  - {mass: 8, shape: *crate,
     position: [-1.8, -1.83, -10.19], rotation: [-0.763, 0.056, 0.067, 0.64]}
  - {mass: 8, shape: *crate,
     position: [-0.6, -1.81, -10.34], rotation: [-0.765, 0.012, 0.03, 0.643]}
  - {mass: 8, shape: *crate, position: [-2.62, -2, -11.04], rotation: [-0.761, 0.078, 0.085, 0.638]}
  - {mass: 8, shape: *crate, position: [-1.31, -2, -11.27], rotation: [-0.764, 0.034, 0.048, 0.642]}
  - {mass: 8, shape: *crate,
     position: [-2.14, -2.18, -12.15], rotation: [-0.763, 0.056, 0.067, 0.64]}
  - {mass: 8, shape: *crate, position: [-2.96, 1.61, 9.96], rotation: [0.632, -0.036, 0.155, 0.758]}
  - {mass: 8, shape: *crate, position: [-1.8, 1.83, 10.19], rotation: [0.633, 0, 0.112, 0.766]}
  - {mass: 8, shape: *crate, position: [-0.61, 2.02, 10.3], rotation: [0.632, 0.036, 0.067, 0.771]}
  - {mass: 8, shape: *crate,
     position: [-2.61, 1.88, 11.06], rotation: [0.633, -0.018, 0.134, 0.763]}
  - {mass: 8, shape: *crate, position: [-1.32, 2.11, 11.25], rotation: [0.633, 0.018, 0.09, 0.769]}
  - {mass: 8, shape: *crate, position: [-2.14, 2.18, 12.15], rotation: [0.633, 0, 0.112, 0.766]}
  - {mass: 8, shape: *crate, position: [3.38, -9.68, 2.3], rotation: [0.492, -0.014, -0.848, 0.198]}
  - {mass: 8, shape: *crate,
     position: [2.83, -10.04, 1.29], rotation: [0.492, 0.014, -0.858, 0.149]}
  - {mass: 8, shape: *crate, position: [3.41, -10.83, 1.97], rotation: [0.492, 0, -0.853, 0.174]}

  - {mass: 40, shape: &large {type: box, size: [1.5, 1.5, 1.5]},
     position: [4.57, 9.71, -1.23], rotation: [-0.02, 0.169, -0.224, 0.96], sleep: float}
  - {mass: 40, shape: *large,
     position: [6.29, 4.56, -7.5], rotation: [-0.412, 0, -0.345, 0.843], sleep: float}
  - {mass: 40, shape: *large,
     position: [-9.99, 3.69, 1.76], rotation: [-0.148, 0.346, 0.554, 0.742], sleep: float}
  - {mass: 40, shape: *large,
     position: [-8.31, -6.19, -3.03], rotation: [-0.375, 0.04, 0.804, 0.46], sleep: float}

ropes:
  - {path: [[-6.94, 10.82, -3.98], [-6.58, 8.36, -5.11]],
     <<: &cord {radius: 0.05, nodes: 28, drag: 0.05, tube: {twist: 2.5}}}
  - {path: [[-4.69, 11.91, -4.16], [-3.16, 11.15, -2.38]], <<: *cord}
  - {path: [[13.16, 2.25, -1.69], [11.49, 1.73, -0.06]], <<: *cord}
  - {path: [[13.13, 0.09, -2.95], [10.76, 0.38, -4.42]], <<: *cord}
  - {path: [[-2.85, -9.51, 9.08], [-3.28, -9.17, 6.71]], <<: *cord}
  - {path: [[-4.17, -7.71, 10.21], [-3.06, -5.59, 10.21]], <<: *cord}

characters:
  - {name: player, position: [0, 10.7, 0], forward: [0, 0, -1], input: view, radius: 0.4,
     height: 1.4,
     max_speed: 7, acceleration: 30, air_acceleration: 10}

cameras:
  # Only the ground, on layer 1, pulls the camera in.
  - {name: view, follow: player, distance: 9, pitch: 32, obstruction_mask: [1]}
