# A floor and a ceiling. Press G to flip gravity, also in the middle of a jump: the camera rolls
# over, and the stick keeps its meaning. The wall can only be passed on the ceiling.
plumb: 1

bodies:
  - {name: floor, layer: 1, shape: {type: box, size: [20, 1, 32]}, position: [0, -0.5, -4],
     color: "#9db89a"}
  - {name: ceiling, layer: 1, shape: {type: box, size: [10, 1, 26]}, position: [0, 7.5, -6],
     color: "#d9b38c"}
  - {name: wall, layer: 1, shape: {type: box, size: [20, 3, 1]}, position: [0, 1.5, -10],
     color: &stone "#b4bccb"}
  - {shape: &pillar {type: cylinder, radius: 0.35, length: 7}, position: [-4.3, 3.5, -1],
     color: *stone}
  - {shape: *pillar, position: [4.3, 3.5, -1], color: *stone}
  - {shape: *pillar, position: [-4.3, 3.5, -18], color: *stone}
  - {shape: *pillar, position: [4.3, 3.5, -18], color: *stone}

  - {mass: 20, shape: &crate {type: box, size: [1, 1, 1]}, position: [-2.75, 0.5, -5]}
  - {mass: 20, shape: *crate, position: [-1.6, 0.5, -5]}
  - {mass: 20, shape: *crate, position: [-0.45, 0.5, -5]}
  - {mass: 20, shape: *crate, position: [-2.17, 1.5, -5]}
  - {mass: 20, shape: *crate, position: [-1.03, 1.5, -5]}
  - {mass: 20, shape: *crate, position: [-1.6, 2.5, -5]}
  - {mass: 5, shape: {type: sphere, radius: 0.5}, position: [2, 0.5, -3], restitution: 0.6,
     drag: 0.3}

ropes:
  - {path: [[-4, 3.5, -1], [0, 2, -1], [4, 3.5, -1]], curve: spline, end: fixed, radius: 0.04,
     tube: &laid {twist: 3}}
  - {path: [[3, 3, -9.45], [3, 3, -7]], radius: 0.04, tube: *laid}

characters:
  - {name: player, position: [0, 0.7, 4], forward: [0, 0, -1], input: view, radius: 0.4,
     height: 1.4,
     max_speed: 7, acceleration: 30, air_acceleration: 10}

cameras:
  # Only the ground, on layer 1, pulls the camera in.
  - {name: view, follow: player, distance: 7, pitch: 14, obstruction_mask: [1]}
