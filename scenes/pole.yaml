# A pole 4 cm thick sweeps through hanging ropes, slowly and then at 6 m/s. It drags each one
# until the rope's end slides off, and never passes through. Press P to catch it in the act.
plumb: 1
view: {eye: [4, 3.6, 7], target: [0, 1.6, 0]}

bodies:
  - {name: floor, shape: {type: box, size: [200, 1, 200]}, position: [0, -0.5, 0], color: "#8d99a8"}
  - name: stand
    finish: wood
    color: "#c9a172"
    shape:
      type: compound
      parts:
        - {type: cylinder, radius: 0.5, length: 0.2, position: [0, 0.1, 0]}
        - {type: cylinder, radius: 0.09, length: 3.4, position: [0, 1.7, 0]}
        - {type: box, size: [4, 0.1, 0.1], position: [0, 3.4, 0],
           rotation: {axis: [0, 1, 0], degrees: 30}}
        - {type: box, size: [4, 0.1, 0.1], position: [0, 3.4, 0],
           rotation: {axis: [0, 1, 0], degrees: 90}}
        - {type: box, size: [4, 0.1, 0.1], position: [0, 3.4, 0],
           rotation: {axis: [0, 1, 0], degrees: 150}}
  - name: pole
    motion: kinematic
    position: [0, 1.4, 0]
    friction: 0.1
    finish: metal
    color: "#ff4136"
    shape:
      type: compound
      parts:
        - {type: capsule, radius: 0.02, length: 6, rotation: {axis: [0, 0, 1], degrees: 90}}
        - {type: cylinder, radius: 0.18, length: 0.25}

ropes:
  - {path: [[0, 3.35, 1.85], [0, 0.6, 1.85]], radius: 0.025, drag: 2.5, bend: 0.002}
  - {path: [[1.6, 3.35, 0.93], [1.6, 0.6, 0.93]], radius: 0.025, drag: 2.5, bend: 0.002}
  - {path: [[1.6, 3.35, -0.92], [1.6, 0.6, -0.92]], radius: 0.025, drag: 2.5, bend: 0.002}
  - {path: [[0, 3.35, -1.85], [0, 0.6, -1.85]], radius: 0.025, drag: 2.5, bend: 0.002}
  - {path: [[-1.6, 3.35, -0.93], [-1.6, 0.6, -0.93]], radius: 0.025, drag: 2.5, bend: 0.002}
  - {path: [[-1.6, 3.35, 0.93], [-1.6, 0.6, 0.93]], radius: 0.025, drag: 2.5, bend: 0.002}

repeat: 14
timeline:
  - {at: 0, body: pole, spin: [0, 45, 0]}
  - {at: 8, body: pole, spin: [0, 186, 0]}
  - {at: 10, body: pole, spin: [0, 0, 0]}
