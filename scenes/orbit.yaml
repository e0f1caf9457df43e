# On a planet this small you can outrun your own fall. Jump at full speed, and you are caught in
# orbit; let go of the stick to come down. The balls circle for ever. The crates have a little
# `drag`, which is the cure: they spiral in and land.
plumb: 1

gravity:
  - {type: sphere}

bodies:
  - {name: planet, layer: 1, shape: {type: sphere, radius: 5}, friction: 0.9, color: "#c98f6b"}

  # A circular orbit of radius r needs a speed of the root of 9.81 r.
  - {mass: 5, shape: &ball {type: sphere, radius: 0.4},
     position: [-8.85, 6.2, -3.93], velocity: [2.98, -2.08, -9.98]}
  - {mass: 5, shape: *ball, position: [-1.64, 1.15, -11.33], velocity: [8.57, -6, -1.84]}
  - {mass: 5, shape: *ball, position: [7.22, -5.05, -7.39], velocity: [5.59, -3.92, 8.14]}
  - {mass: 5, shape: *ball, position: [8.85, -6.2, 3.93], velocity: [-2.98, 2.08, 9.98]}
  - {mass: 5, shape: *ball, position: [1.64, -1.15, 11.33], velocity: [-8.57, 6, 1.84]}
  - {mass: 5, shape: *ball, position: [-7.22, 5.05, 7.39], velocity: [-5.59, 3.92, -8.14]}

  - {mass: 10, shape: &crate {type: box, size: [1, 1, 1]}, drag: 0.02, spin: [20, 35, 0],
     position: [4.3, 2.01, -8.23], velocity: [-7.58, -3.53, -4.83]}
  - {mass: 10, shape: *crate, drag: 0.02, spin: [20, 35, 0],
     position: [-8.61, -4.01, 0], velocity: [0, 0, 9.65]}
  - {mass: 10, shape: *crate, drag: 0.02, spin: [20, 35, 0],
     position: [4.3, 2.01, 8.23], velocity: [7.58, 3.53, -4.83]}

characters:
  - {name: player, position: [0, 5.7, 0], forward: [0, 0, -1], input: view, radius: 0.4,
     height: 1.4,
     max_speed: 8.5, acceleration: 20, air_acceleration: 6, jump_height: 0.5, drag: 0.3}

cameras:
  # Only the ground, on layer 1, pulls the camera in.
  - {name: view, follow: player, distance: 17, pitch: 50, obstruction_mask: [1]}
