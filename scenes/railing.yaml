# A railing: one rope, pinned at every post. Gusts swing each span by itself, and a ball rolls
# through. Press G, and the spans hang upward.
plumb: 1
view: {eye: [4.5, 2.6, 7.5], target: [0.4, 0.5, -0.4]}

bodies:
  - {name: floor, shape: {type: box, size: [200, 1, 200]}, position: [0, -0.5, 0], finish: stone}
  - position: [-4.5, 0, -1.42]
    shape: &post
      type: compound
      finish: metal
      color: "#d9b95c"
      parts:
        - {type: cylinder, radius: 0.2, length: 0.06, position: [0, 0.03, 0]}
        - {type: cylinder, radius: 0.035, length: 1.1, position: [0, 0.55, 0]}
        - {type: sphere, radius: 0.075, position: [0, 1.12, 0]}
  - {shape: *post, position: [-3, 0, -0.63]}
  - {shape: *post, position: [-1.5, 0, -0.16]}
  - {shape: *post, position: [0, 0, 0]}
  - {shape: *post, position: [1.5, 0, -0.16]}
  - {shape: *post, position: [3, 0, -0.63]}
  - {shape: *post, position: [4.5, 0, -1.42]}
  - {name: ball, mass: 3, shape: {type: sphere, radius: 0.55}, position: [0.75, 0.55, -5],
     velocity: [0, 0, 3], drag: 0.3, color: "#5fa8d3"}

ropes:
  - name: railing
    path: [[-4.5, 1.12, -1.42], [-3.75, 0.85, -1.02], [-3, 1.12, -0.63], [-2.25, 0.85, -0.39],
           [-1.5, 1.12, -0.16], [-0.75, 0.85, -0.08], [0, 1.12, 0], [0.75, 0.85, -0.08],
           [1.5, 1.12, -0.16], [2.25, 0.85, -0.39], [3, 1.12, -0.63], [3.75, 0.85, -1.02],
           [4.5, 1.12, -1.42]]
    end: fixed
    pins: [{at: 1.78}, {at: 3.44}, {at: 5.04}, {at: 6.64}, {at: 8.31}]
    radius: 0.03
    drag: 1
    color: "#c9303c"

repeat: 8
timeline:
  - {at: 3, wind: [0, 0, 7]}
  - {at: 4.5, wind: [0, 0, -5]}
  - {at: 5.5, wind: [0, 0, 0]}
