# Slopes, stairs and platforms. From the left: slopes of 14 and 22 degrees to walk up, and one of 40
# that is too steep; the same marked as stairs; real steps; a lift, and a ferry from it to the
# tower; a turntable; and two walls to jump up between.
plumb: 1

bodies:
  - {name: floor, shape: {type: box, size: [200, 1, 200]}, position: [0, -0.5, 0], color: "#9db89a"}

  - name: gentle_slope
    position: [-12, 0, -4]
    color: "#e3d9bf"
    shape: {type: hull, points: [[-1.5, 0, 0], [-1.5, 2, -8], [-1.5, 2, -10], [-1.5, 0, -10],
                                 [1.5, 0, 0], [1.5, 2, -8], [1.5, 2, -10], [1.5, 0, -10]]}
  - name: slope
    position: [-8.5, 0, -4]
    color: "#e6c88f"
    shape: {type: hull, points: [[-1.5, 0, 0], [-1.5, 2, -4.95], [-1.5, 2, -6.95], [-1.5, 0, -6.95],
                                 [1.5, 0, 0], [1.5, 2, -4.95], [1.5, 2, -6.95], [1.5, 0, -6.95]]}
  - name: too_steep
    position: [-5, 0, -4]
    color: "#dd8a75"
    shape: {type: hull, points: [[-1.5, 0, 0], [-1.5, 2, -2.38], [-1.5, 2, -4.38], [-1.5, 0, -4.38],
                                 [1.5, 0, 0], [1.5, 2, -2.38], [1.5, 2, -4.38], [1.5, 0, -4.38]]}
  - name: stairs_slope
    position: [-1.5, 0, -4]
    color: "#a5b4d4"
    stairs: true
    shape: {type: hull, points: [[-1.5, 0, 0], [-1.5, 2, -2.38], [-1.5, 2, -4.38], [-1.5, 0, -4.38],
                                 [1.5, 0, 0], [1.5, 2, -2.38], [1.5, 2, -4.38], [1.5, 0, -4.38]]}
  - name: steps
    position: [2, 0, -4]
    color: "#c8ccd4"
    shape:
      type: compound
      parts:
        - {type: box, size: [3, 0.25, 6], position: [0, 0.125, -3]}
        - {type: box, size: [3, 0.25, 5.4], position: [0, 0.375, -3.3]}
        - {type: box, size: [3, 0.25, 4.8], position: [0, 0.625, -3.6]}
        - {type: box, size: [3, 0.25, 4.2], position: [0, 0.875, -3.9]}
        - {type: box, size: [3, 0.25, 3.6], position: [0, 1.125, -4.2]}
        - {type: box, size: [3, 0.25, 3], position: [0, 1.375, -4.5]}
        - {type: box, size: [3, 0.25, 2.4], position: [0, 1.625, -4.8]}
        - {type: box, size: [3, 0.25, 1.8], position: [0, 1.875, -5.1]}

  - {name: lift, motion: kinematic, shape: &platform {type: box, size: [3, 0.3, 3]},
     position: [6, 0.1, -6]}
  - {name: ferry, motion: kinematic, shape: *platform, position: [6, 4.6, -15.1]}
  - {name: tower, shape: {type: box, size: [4, 4.75, 4]}, position: [6, 2.375, -18.7],
     color: "#c8ccd4"}
  - {name: turntable, motion: kinematic, shape: {type: cylinder, radius: 2.5, length: 0.25},
     position: [9, 0.125, 0], spin: [0, 45, 0]}
  - {mass: 10, shape: {type: box, size: [1, 1, 1]}, position: [10.5, 0.75, 0]}

  - {shape: &wall {type: box, size: [0.5, 8, 4]}, position: [11, 4, -8], color: &brick "#cf9f86"}
  - {shape: *wall, position: [13.5, 4, -8], color: *brick}

characters:
  - {name: player, position: [0, 0.7, 3], forward: [0, 0, -1], input: view, radius: 0.4,
     height: 1.4,
     max_speed: 7, acceleration: 30, air_acceleration: 10, jump_cut: 0.5}

cameras:
  - {name: view, follow: player, distance: 9, pitch: 20}

repeat: 10
timeline:
  - {at: 1, body: lift, velocity: [0, 1.5, 0]}
  - {at: 1, body: ferry, velocity: [0, 0, 2]}
  - {at: 4, body: lift, velocity: [0, 0, 0]}
  - {at: 4, body: ferry, velocity: [0, 0, 0]}
  - {at: 6, body: lift, velocity: [0, -1.5, 0]}
  - {at: 6, body: ferry, velocity: [0, 0, -2]}
  - {at: 9, body: lift, velocity: [0, 0, 0]}
  - {at: 9, body: ferry, velocity: [0, 0, 0]}
