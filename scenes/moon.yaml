# Two planets to jump between. Stand on the disc, right under the moon, and jump: its field has the
# higher priority, and takes over as you near it. Jump again from the same spot to come home.
plumb: 1

gravity:
  - {name: planet_pull, type: sphere}
  - {name: moon_pull, type: sphere, position: &moon [0, 14.14, -16.85], priority: 1, outer: 8.5,
     outer_falloff: 10.5}

bodies:
  - {name: planet, shape: {type: sphere, radius: 7}, friction: 0.8, finish: grass}
  - {name: moon, shape: {type: sphere, radius: 4}, position: *moon, friction: 0.8, finish: stone,
     color: "#c9c4d6"}
  - {name: disc, shape: {type: cylinder, radius: 1.2, length: 0.3}, position: [0, 4.44, -5.29],
     rotation: {axis: [1, 0, 0], degrees: -50}, color: "#ffd166"}

  - {mass: 10, shape: &crate {type: box, size: [1, 1, 1]},
     position: [3.21, 6.67, -1.5], rotation: [0.13, 0.818, -0.204, 0.521]}
  - {mass: 10, shape: *crate,
     position: [-4.56, 5.78, -1.66], rotation: [-0.196, 0.77, -0.28, -0.539]}
  - {mass: 10, shape: *crate, position: [3.77, 0, 6.54], rotation: [0.683, 0.183, -0.183, 0.683]}
  - {mass: 10, shape: *crate,
     position: [-1.98, -4.85, -5.43], rotation: [-0.157, 0.416, -0.893, -0.073]}
  - {mass: 10, shape: *crate,
     position: [3.37, 12.96, -14.03], rotation: [0.719, 0.257, -0.335, 0.552]}
  - {mass: 10, shape: *crate,
     position: [-2.27, 14.54, -12.93], rotation: [0.653, -0.191, 0.175, 0.712]}
  - {mass: 10, shape: *crate, position: [0, 18.42, -18.41], rotation: [0, 0.985, -0.174, 0]}

ropes:
  # Tied to both. Each half sags toward its own world.
  - {path: [[2.45, 3.91, -5.26], [2.35, 11.57, -14.88]], end: fixed, length: 13.2, radius: 0.05,
     tube: {twist: 2.5}}

characters:
  - {name: player, position: [0, 7.7, 0], forward: [0, 0, -1], input: view, radius: 0.4,
     height: 1.4,
     max_speed: 7, acceleration: 30, air_acceleration: 10, jump_height: 6.2}

cameras:
  - {name: view, follow: player, distance: 7.5, pitch: 15, field_of_view: 70}
