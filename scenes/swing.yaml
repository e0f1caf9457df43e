# A rope swing between two planets. Grab it with E and swing, or climb with Q until the other world
# is down, and let go. Jump from beside the rope's foot to come home.
plumb: 1

gravity:
  - {name: home_pull, type: sphere}
  - {name: other_pull, type: sphere, position: &other [0, 18.5, 0], priority: 1, outer: 4.8,
     outer_falloff: 6.4}

bodies:
  - {name: home, layer: 1, shape: {type: sphere, radius: 7}, friction: 0.8, finish: grass}
  - name: other
    layer: 1
    position: *other
    friction: 0.8
    shape:
      type: compound
      parts:
        - {type: sphere, radius: 3.5, finish: stone, color: "#d08a5c"}
        - {type: cylinder, radius: 0.22, length: 0.3, position: [0, -3.5, 0], finish: metal}
  - {<<: &crate {mass: 6, shape: {type: box, size: [0.9, 0.9, 0.9]}},
     position: [3.673, 6.362, -1.295], rotation: [-0.0842, 0.0226, -0.2578, 0.9623]}
  - {<<: *crate, position: [4.121, 7.139, -1.453], rotation: [-0.0381, 0.1893, -0.2685, 0.9437]}
  - {<<: *crate, position: [-4.237, 6.051, 1.038], rotation: [0.0665, 0.021, 0.3, 0.9514]}
  - {<<: *crate, position: [-3.244, 16.229, 0], rotation: [0, 0, 0.887, 0.4617]}
  - {<<: *crate, position: [3.721, 17.327, -0.677], rotation: [0.1485, 0.212, -0.7912, 0.554]}

ropes:
  - {name: swing, path: [[0, 14.85, 0], [0, 7.4, 0]], radius: 0.04, density: 0.4, drag: 0.3,
     color: "#f0604d", tube: {twist: 3}}

characters:
  - {name: player, position: [-1.12, 7.05, 2.88], forward: [0, 0, -1], input: view, radius: 0.4,
     height: 1.4, max_speed: 7, acceleration: 30, air_acceleration: 8, climb_speed: 2.5}

cameras:
  - {name: view, follow: player, distance: 12, pitch: -5, min_pitch: -45, field_of_view: 65,
     obstruction_mask: [1]}
