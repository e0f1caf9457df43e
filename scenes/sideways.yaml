# Near the wall, gravity points at the wall. Run at it, and walk on up. The ropes show which way is
# down on either side. Try pushing a crate across the border.
plumb: 1

gravity:
  - {name: down, type: uniform}
  # A box on its edge, so that its border halves the corner. The direction is in its own frame.
  - name: sideways
    type: uniform
    priority: 1
    position: [0, 11.31, -21.31]
    rotation: {axis: [1, 0, 0], degrees: -45}
    direction: [0, 1, -1]
    volume: {type: box, size: [18, 32, 48]}

bodies:
  - {name: floor, layer: 1, shape: {type: box, size: [200, 1, 200]}, position: [0, -0.5, 0],
     color: "#9db89a"}
  - {name: wall, layer: 1, shape: {type: box, size: [16, 14, 1]}, position: [0, 7, -10.5],
     color: "#d9b38c"}

  - position: [-7, 0, -2]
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
  - {shape: *post, position: [6.5, 6, -10], rotation: [0, 0.7071, 0.7071, 0]}

  - {mass: 20, shape: &crate {type: box, size: [1, 1, 1]}, position: [3.42, 0.5, -3]}
  - {mass: 20, shape: *crate, position: [4.58, 0.5, -3]}
  - {mass: 20, shape: *crate, position: [4, 1.5, -3]}
  - {mass: 20, shape: *crate, position: [-4.15, 5.5, -9.5]}
  - {mass: 20, shape: *crate, position: [-3, 5.5, -9.5]}
  - {mass: 20, shape: *crate, position: [-1.85, 5.5, -9.5]}
  - {mass: 20, shape: *crate, position: [-3.58, 5.5, -8.5]}
  - {mass: 20, shape: *crate, position: [-2.42, 5.5, -8.5]}
  - {mass: 20, shape: *crate, position: [-3, 5.5, -7.5]}

ropes:
  - {path: [[-8.25, 3.4, -2], [-8.9, 0.88, -3.35]],
     <<: &cord {radius: 0.05, nodes: 28, drag: 0.05, tube: {twist: 2.5}}}
  - {path: [[-5.75, 3.4, -2], [-5.35, 1.17, -2.88]], <<: *cord}
  - {path: [[7.75, 6, -6.6], [8.46, 7.28, -8.86]], <<: *cord}
  - {path: [[5.25, 6, -6.6], [4.69, 4.6, -9.12]], <<: *cord}

characters:
  - {name: player, position: [0, 0.7, 3], forward: [0, 0, -1], input: view, radius: 0.4,
     height: 1.4,
     max_speed: 7, acceleration: 30, air_acceleration: 10}

cameras:
  # Only the ground, on layer 1, pulls the camera in.
  - {name: view, follow: player, distance: 9, pitch: 10, obstruction_mask: [1]}
