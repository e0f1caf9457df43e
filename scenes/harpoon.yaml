# A harpoon on a spool. It leaves its gun at 40 m/s and draws out 30 m of line, which is tied where
# it strikes. Then the gun winches the catch home. Press R to fire again.
plumb: 1
view: {eye: [-19.2, 2.9, 2.4], target: [-11, 1.4, -0.3]}

bodies:
  - {name: ice, shape: {type: box, size: [400, 1, 400]}, position: [0, -0.5, 0], friction: 0.2,
     color: "#c4dbe8"}
  - name: gun
    position: [-15, 0, 0]
    finish: metal
    color: "#3d434d"
    layer: 1
    shape:
      type: compound
      parts:
        - {type: cylinder, radius: 0.7, length: 0.2, position: [0, 0.1, 0], finish: wood,
           color: "#9a6a3e"}
        - {type: cylinder, radius: 0.13, length: 1.1, position: [0, 0.7, 0]}
        - {type: sphere, radius: 0.22, position: [0, 1.3, 0]}
        - {type: capsule, radius: 0.11, length: 1.2, position: [0.1, 1.4, 0],
           rotation: &aim {axis: [0, 0, 1], degrees: -85.6}, color: "#c79a45"}
        - {type: cylinder, radius: 0.24, length: 0.34, position: [0.3, 0.9, 0],
           rotation: {axis: [1, 0, 0], degrees: 90}, color: "#c8402f"}
  - name: harpoon
    mass: 3
    position: [-13.6, 1.5, 0]
    collision_mask: none
    gravity_scale: 0
    finish: metal
    shape:
      type: compound
      rotation: *aim
      parts:
        - {type: capsule, radius: 0.025, length: 1.2}
        - {type: hull,
           points: [[0, 0.85, 0], [0.1, 0.5, 0], [-0.1, 0.5, 0], [0, 0.55, 0.04], [0, 0.55, -0.04]]}
  - {name: catch, mass: 120, shape: {type: box, size: [2.6, 1.6, 2.6]}, position: [16, 0.8, 0],
     color: "#d9744f"}

ropes:
  - name: line
    path: [[-14.46, 0.95, 0], [-14.25, 1.05, 0], [-14.22, 1.452, 0]]
    curve: spline
    end: harpoon
    radius: 0.014
    density: 0.02
    collision_mask: [0]
    spool: {stored: 36, force: 2, speed: 45}
    color: "#f0604d"
    tube: {twist: 8}

timeline:
  - {at: 1, body: harpoon, velocity: [39.9, 3, 0], gravity_scale: 1}
  # A game would do this when its engine reports the hit. By now the harpoon is buried.
  - {at: 1.73, rope: line, end: catch}
  - {at: 1.73, body: harpoon, remove: true}
  - {at: 2.5, rope: line, reel: 2.4}
  - {at: 12.5, rope: line, reel: 0}
