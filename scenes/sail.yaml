# A sail's sheet, from its spool to a cleat. One hand draws it out, and the other winds it on. Then
# the wind gets up, and friction alone holds the sail. Unwind the turns, and the line runs back in.
plumb: 1
view: {eye: [-4.6, 3, 2.6], target: [-0.9, 2.3, -0.2]}

bodies:
  - {name: sea, shape: {type: box, size: [400, 4, 400]}, position: [0, -2, 0], finish: water,
     layer: 2, collision_mask: none}
  - name: ship
    finish: wood
    shape:
      type: compound
      parts:
        - {type: mesh, file: models/hull.obj, finish: planks, color: "#8a5632"}
        - {type: mesh, file: models/deck.obj, finish: planks}
        - {type: mesh, file: models/rails.obj, finish: plain, color: "#1f5d73"}
        - {type: cylinder, radius: 0.12, length: 5, position: [0.5, 3.5, -0.3]}
        - {type: capsule, radius: 0.06, length: 3.2, position: [0.7, 5.1, 0],
           rotation: &along_z [0.7071, 0, 0, 0.7071]}
        - {type: box, size: [0.36, 1, 0.2], position: [-1.7, 1.5, -0.2]}
  - name: cleat
    position: [-1.7, 1.75, -0.1]
    rotation: *along_z
    friction: 0.7
    finish: metal
    color: "#a8803f"
    shape:
      type: compound
      parts:
        - {type: cylinder, radius: 0.03, length: 0.2, position: [-0.09, 0.1, 0]}
        - {type: cylinder, radius: 0.03, length: 0.2, position: [0.09, 0.1, 0]}
        - {type: hull, file: models/horns.obj, scale: 1.25, position: [0, 0.21, 0]}
  - name: sail
    mass: 20
    position: [0.8, 4.9, 0]
    drag: 1
    sleep: never
    shape:
      type: compound
      parts:
        - {type: hull, file: models/square_sail.obj, scale: [1.6, 2.6, 2.6], finish: cloth}
        - {type: capsule, radius: 0.045, length: 2.9, position: [0.1, -2.55, 0], rotation: *along_z,
           finish: wood}
        - {type: cylinder, radius: 0.11, length: 0.16, position: [0.05, -2.6, 0],
           rotation: *along_z, finish: metal, color: "#c8402f"}

ropes:
  - name: sheet
    path: [[0.8, 2.2, 0], [0.62, 1.95, 0]]
    start: sail
    radius: 0.014
    nodes: 240
    stiffness: 100000  # some give, since it hauls the boom hard against the mast
    friction: 0.7
    spool: {stored: 5.2, force: 15, speed: 4, retract_speed: 1}
    tied: {on: cleat}
    color: "#58c4e8"
    tube: {twist: 9}
  - &roband {path: [[0.7, 5.04, -1.25], [0.8, 4.9, -1.25]], end: sail, radius: 0.014,
             color: "#e6d2a6"}
  - {<<: *roband, path: [[0.7, 5.04, 1.25], [0.8, 4.9, 1.25]]}

hands:
  - {name: right, position: [0.62, 1.95, 0]}
  - {name: left, position: [-1.75, 2.15, -0.05]}

timeline:
  - {at: 0, rope: sheet, grab: right}
  - {at: 0.5, hand: right, seconds: 3, path: [[-1.7, 2.15, -0.05], [-4.75, 2.1, -0.05]]}
  # The other hand lets the tail run through it as it winds.
  - {at: 3.7, rope: sheet, grab: left, slip_force: 25, slip_speed: 6}
  - {at: 4, rope: sheet, release: right}
  - {at: 4.2, hand: right, seconds: 1, path: [[-2.5, 1.7, 0.7]]}
  - at: 4.5
    hand: left
    seconds: 6
    path: [[-2.1, 1.95, -0.06], [-2.1, 1.55, -0.06], [-1.7, 1.35, -0.05], [-1.3, 1.55, -0.05],
           [-1.3, 1.95, -0.04], [-1.7, 2.15, -0.03], [-2.1, 1.95, -0.03], [-2.1, 1.55, -0.02],
           [-1.7, 1.35, -0.02], [-1.3, 1.55, -0.01], [-1.3, 1.95, 0], [-1.7, 2.15, 0],
           [-2.1, 1.95, 0.01], [-2.1, 1.55, 0.01], [-1.7, 1.35, 0.02], [-1.3, 1.55, 0.03],
           [-1.3, 1.95, 0.03], [-1.7, 2.15, 0.04], [-2.1, 1.95, 0.04], [-2.1, 1.55, 0.05],
           [-1.7, 1.35, 0.06]]
  - {at: 11, rope: sheet, release: left}
  - {at: 11.2, hand: left, seconds: 0.6, path: [[-2.4, 1.7, 0.2]]}
  - {at: 12, body: sail, force: [200, 0, 0]}
  - {at: 13, body: sail, force: [1000, 0, 0]}
