# A boat moored by two lines. Only their turns round the bitts hold its 1.5 tonnes, as gusts blow it
# off the quay and along it. Unwind one, and it runs out.
plumb: 1
view: {eye: [6, 3.2, -3.4], target: [1, 1.1, 1]}

bodies:
  - {name: sea, shape: {type: box, size: [400, 4, 400]}, position: [0, -2, 0], finish: water,
     layer: 2, collision_mask: none}
  # The library has no buoyancy, so the boat slides on a smooth bed under the water.
  - {name: bed, shape: {type: box, size: [400, 1, 400]}, position: [0, -1.48, 0], friction: 0,
     finish: plain, color: "#1c5a70"}
  - {name: quay, shape: {type: box, size: [60, 2, 12]}, position: [0, 0, -6], finish: stone}
  - name: bow_bitt
    position: [3.2, 1, -0.6]
    friction: 0.7
    shape: &bitt
      type: compound
      finish: metal
      color: "#3d434d"
      parts:
        - {type: box, size: [1, 0.05, 0.4], position: [0, 0.025, 0]}
        - {type: capsule, radius: 0.1, length: 0.55, position: [-0.3, 0.3, 0]}
        - {type: capsule, radius: 0.1, length: 0.55, position: [0.3, 0.3, 0]}
        - {type: capsule, radius: 0.075, length: 0.9, position: [0, 0.42, 0],
           rotation: {axis: [0, 0, 1], degrees: 90}}
  - {name: stern_bitt, position: [-3.2, 1, -0.6], friction: 0.7, shape: *bitt}
  - name: boat
    mass: 1500
    position: [0, 0, 2]
    drag: 0.5
    sleep: never
    finish: wood
    shape:
      type: compound
      parts:
        - {type: hull, file: models/hull.obj, scale: [0.6, 0.5, 0.65], finish: planks,
           color: "#2f6f8f"}
        - {type: box, size: [3.6, 0.4, 1.8], position: [-0.2, -0.78, 0], finish: plain,
           color: "#1c5a70"}
        - {type: hull, file: models/hull.obj, scale: [0.57, 0.515, 0.57], finish: planks}
        - {type: box, size: [1.4, 0.9, 1.1], position: [-0.6, 1.25, 0], finish: planks,
           color: "#efe3c8"}
        - {type: box, size: [1.65, 0.07, 1.3], position: [-0.55, 1.73, 0], finish: plain,
           color: "#b8452f"}
        - {type: box, size: [1.42, 0.3, 0.8], position: [-0.6, 1.42, 0],
           <<: &glass {finish: metal, color: "#1d3557"}}
        - {type: box, size: [1, 0.3, 1.12], position: [-0.6, 1.42, 0], <<: *glass}
        - {type: cylinder, radius: 0.05, length: 2.4, position: [0.7, 2, 0]}
        - {type: cylinder, radius: 0.07, length: 0.4, position: [2.2, 1.05, 0]}
        - {type: cylinder, radius: 0.07, length: 0.4, position: [-2.15, 0.98, 0]}

ropes:
  - name: bow_line
    path: [[2.2, 1.15, 1.93], [3.08, 1.525, -0.6], [3.086, 1.511, -0.652], [3.091, 1.472, -0.691],
           [3.097, 1.42, -0.705], [3.102, 1.367, -0.691], [3.107, 1.329, -0.652],
           [3.113, 1.315, -0.6], [3.119, 1.329, -0.547], [3.124, 1.367, -0.509],
           [3.13, 1.42, -0.495], [3.135, 1.472, -0.509], [3.141, 1.511, -0.547],
           [3.146, 1.525, -0.6], [3.151, 1.511, -0.652], [3.157, 1.472, -0.691],
           [3.163, 1.42, -0.705], [3.168, 1.367, -0.691], [3.174, 1.329, -0.652],
           [3.179, 1.315, -0.6], [3.184, 1.329, -0.548], [3.19, 1.367, -0.509],
           [3.196, 1.42, -0.495], [3.201, 1.472, -0.509], [3.207, 1.511, -0.547],
           [3.212, 1.525, -0.6], [3.218, 1.511, -0.653], [3.223, 1.472, -0.691],
           [3.228, 1.42, -0.705], [3.234, 1.367, -0.691], [3.24, 1.329, -0.652],
           [3.245, 1.315, -0.6], [3.251, 1.329, -0.548], [3.256, 1.367, -0.509],
           [3.261, 1.42, -0.495], [3.267, 1.472, -0.509], [3.272, 1.511, -0.547],
           [3.278, 1.525, -0.6], [3.284, 1.511, -0.652], [3.289, 1.473, -0.691],
           [3.295, 1.42, -0.705], [3.295, 1.06, -0.705], [3.345, 1.03, -0.855],
           [3.195, 1.03, -1.405], [3.795, 1.03, -1.805]]
    <<: &line {start: boat, radius: 0.028, density: 0.4, friction: 0.7, drag: 0.5,
               collision_mask: [0], color: "#e6d2a6", tube: {twist: 4.5}}
  - name: stern_line
    path: [[-2.15, 1.1, 1.93], [-3.08, 1.525, -0.6], [-3.086, 1.511, -0.652],
           [-3.091, 1.472, -0.691], [-3.097, 1.42, -0.705], [-3.102, 1.367, -0.691],
           [-3.107, 1.329, -0.652], [-3.113, 1.315, -0.6], [-3.119, 1.329, -0.547],
           [-3.124, 1.367, -0.509], [-3.13, 1.42, -0.495], [-3.135, 1.472, -0.509],
           [-3.141, 1.511, -0.547], [-3.146, 1.525, -0.6], [-3.151, 1.511, -0.652],
           [-3.157, 1.472, -0.691], [-3.163, 1.42, -0.705], [-3.168, 1.367, -0.691],
           [-3.174, 1.329, -0.652], [-3.179, 1.315, -0.6], [-3.184, 1.329, -0.548],
           [-3.19, 1.367, -0.509], [-3.196, 1.42, -0.495], [-3.201, 1.472, -0.509],
           [-3.207, 1.511, -0.547], [-3.212, 1.525, -0.6], [-3.218, 1.511, -0.653],
           [-3.223, 1.472, -0.691], [-3.228, 1.42, -0.705], [-3.234, 1.367, -0.691],
           [-3.24, 1.329, -0.652], [-3.245, 1.315, -0.6], [-3.251, 1.329, -0.548],
           [-3.256, 1.367, -0.509], [-3.261, 1.42, -0.495], [-3.267, 1.472, -0.509],
           [-3.272, 1.511, -0.547], [-3.278, 1.525, -0.6], [-3.284, 1.511, -0.652],
           [-3.289, 1.473, -0.691], [-3.295, 1.42, -0.705], [-3.295, 1.06, -0.705],
           [-3.345, 1.03, -0.855], [-3.195, 1.03, -1.405], [-3.795, 1.03, -1.805]]
    <<: *line

repeat: 16
timeline:
  - {at: 0, body: boat, force: [0, 0, 500]}
  - {at: 3, body: boat, force: [500, 0, 100]}
  - {at: 6, body: boat, force: [0, 0, -250]}
  - {at: 8, body: boat, force: [-500, 0, 100]}
  - {at: 12, body: boat, force: [0, 0, 200]}
