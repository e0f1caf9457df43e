# A cube for a planet. Its field pulls toward the nearest point, so down swings smoothly round each
# edge: just run over one. Then try a corner, or a jump from one face to the next.
plumb: 1

gravity:
  - {type: box, size: [12, 12, 12]}

bodies:
  - {name: planet, layer: 1, shape: {type: box, size: [12, 12, 12]}, friction: 0.8,
     color: "#8aa6d6"}

  - position: [-4, 6, -3]
    rotation: [0, 0, 0, 1]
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
  - {shape: *post, position: [6, 2, -2], rotation: [0.3536, 0.3536, -0.6124, 0.6124]}
  - {shape: *post, position: [1, -3, -6], rotation: [-0.683, 0.183, -0.183, 0.683]}
  - {shape: *post, position: [-2, -6, 2], rotation: [0, 0, 1, 0]}

  - {mass: 10, shape: &crate {type: box, size: [1, 1, 1]}, position: [0.93, 6.5, -3]}
  - {mass: 10, shape: *crate, position: [2.08, 6.5, -3]}
  - {mass: 10, shape: *crate, position: [1.5, 7.5, -3]}
  - {mass: 10, shape: *crate, position: [6.5, 4, 3]}
  - {mass: 10, shape: *crate, position: [6.5, -2, 1]}
  - {mass: 10, shape: *crate, position: [-6.5, 4, 2]}
  - {mass: 10, shape: *crate, position: [-6.5, -1, -3]}
  - {mass: 10, shape: *crate, position: [3, 3, 6.5]}
  - {mass: 10, shape: *crate, position: [-2, 1, 6.5]}
  - {mass: 10, shape: *crate, position: [-3, 2, -6.5]}
  - {mass: 10, shape: *crate, position: [3, -6.5, -1]}

ropes:
  - {path: [[-5.25, 9.4, -3], [-5.73, 7.44, -4.57]],
     <<: &cord {radius: 0.05, nodes: 28, drag: 0.05, tube: {twist: 2.5}}}
  - {path: [[-2.75, 9.4, -3], [-1.74, 7.62, -4.65]], <<: *cord}
  - {path: [[9.4, 2.63, -0.92], [7.63, 4.09, -1.16]], <<: *cord}
  - {path: [[9.4, 1.38, -3.08], [7.5, 2.24, -4.21]], <<: *cord}
  - {path: [[-0.08, -2.37, -9.4], [-1.4, -3.26, -7.51]], <<: *cord}
  - {path: [[2.08, -3.62, -9.4], [1.78, -5.42, -7.28]], <<: *cord}
  - {path: [[-0.75, -9.4, 2], [0.12, -7.64, 3.51]], <<: *cord}
  - {path: [[-3.25, -9.4, 2], [-4.05, -7.25, 0.47]], <<: *cord}

characters:
  - {name: player, position: [3, 6.7, 3], forward: [-0.6, 0, -1], input: view, radius: 0.4,
     height: 1.4,
     max_speed: 7, acceleration: 30, air_acceleration: 10}

cameras:
  # Only the ground, on layer 1, pulls the camera in.
  - {name: view, follow: player, distance: 11, pitch: 30, obstruction_mask: [1]}
