# Crates fall onto a small planet from all sides. Every rope hangs toward its centre. Drag to see
# the far side. Press G to throw it all off, and G again to bring it back.
plumb: 1
view: {eye: [0, 6.5, 30], target: [0, 0, 0]}

gravity:
  - {type: sphere, strength: 6}

bodies:
  - {name: planet, shape: {type: sphere, radius: 6}, friction: 0.9, color: "#6fae6a"}

  - position: [-2.3, 5.42, -1.15]
    rotation: [-0.0673, -0.1493, 0.2089, 0.9641]
    shape: &post
      type: compound
      finish: wood
      color: "#c9a172"
      parts:
        - {type: capsule, radius: 0.09, length: 2.6, position: [0, 3.5, 0],
           rotation: {axis: [0, 0, 1], degrees: 90}}
        - {type: cylinder, radius: 0.13, length: 4, position: [0, 2, 0]}
        - {type: sphere, radius: 0.24, position: [0, 4.1, 0]}
        - {type: cylinder, radius: 0.4, length: 0.5, position: [0, 0.02, 0]}
  - {shape: *post, position: [-5.54, 2.25, -0.48], rotation: [-0.1583, 0.1655, 0.5365, 0.8123]}
  - {shape: *post, position: [-5.54, -2.25, 0.48], rotation: [0.0864, -0.0104, 0.8244, 0.5592]}
  - {shape: *post, position: [-2.3, -5.42, 1.15], rotation: [-0.1475, 0.127, 0.9644, 0.179]}
  - {shape: *post, position: [2.3, -5.42, 1.15], rotation: [0.1895, 0.1347, 0.9571, -0.1733]}
  - {shape: *post, position: [5.54, -2.25, 0.48], rotation: [-0.0504, 0.014, 0.8274, -0.5591]}
  - {shape: *post, position: [5.54, 2.25, -0.48], rotation: [0.1815, 0.2008, 0.529, -0.8043]}
  - {shape: *post, position: [2.3, 5.42, -1.15], rotation: [0.0763, -0.1071, 0.2057, -0.9697]}
  - {shape: *post, position: [0, 4.85, 3.53], rotation: [0.309, 0, 0, 0.9511]}
  - {shape: *post, position: [-2.73, -1.71, 5.06], rotation: [0.1246, 0.4758, 0.7919, 0.3618]}
  - {shape: *post, position: [2.73, -1.71, 5.06], rotation: [-0.1246, 0.4758, 0.7919, -0.3618]}
  - {shape: *post, position: [-2.73, 1.71, -5.06], rotation: [-0.4758, -0.1246, 0.3618, 0.7919]}
  - {shape: *post, position: [0, -4.73, -3.69], rotation: [0, -0.3256, 0.9455, 0]}
  - {shape: *post, position: [2.43, 1.36, -5.31], rotation: [-0.5099, 0.1403, -0.3561, 0.7704]}

  - {mass: 20, shape: &crate {type: box, size: [1.1, 1.1, 1.1]},
     position: [-3.17, 6.58, 11.48], rotation: [0.281, -0.381, -0.242, 0.847], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [2.89, 8.95, -15.11], rotation: [-0.276, 0.331, -0.322, 0.843], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [3.25, 1.56, 7.92], rotation: [-0.015, 0.277, 0.261, 0.925], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [10.87, 12.85, 3.02], rotation: [-0.702, 0.029, 0.503, 0.503], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-15.07, -2.45, -6], rotation: [-0.7, 0.267, -0.248, 0.614], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-7.44, -7.92, -11.34], rotation: [-0.842, -0.445, 0.018, 0.305], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [7.78, -2.85, -4.45], rotation: [0.223, 0.232, -0.294, 0.9], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [14.42, 9.41, -6.77], rotation: [-0.345, 0.695, 0.597, 0.206], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-5.42, 2.98, 5.07], rotation: [-0.376, 0.152, -0.22, 0.887], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-17.17, -5.31, 8.54], rotation: [0.4, -0.26, 0.81, 0.341], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [17.24, 4.51, 11.67], rotation: [0.253, -0.187, -0.627, 0.713], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-7.82, -7.3, -1.5], rotation: [-0.756, 0.018, 0.015, 0.654], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-6.88, 17.07, 9.25], rotation: [-0.28, -0.377, 0.262, 0.843], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [10.29, -9.78, -1.75], rotation: [-0.953, -0.071, -0.21, 0.208], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-0.95, 0.7, -12.85], rotation: [-0.258, 0.626, 0.689, 0.26], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-2.25, -6.55, 7.35], rotation: [-0.113, 0.314, -0.364, 0.87], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-0.08, 10.89, -5.49], rotation: [-0.794, -0.186, 0.209, 0.54], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-10.48, 11.51, -11.24], rotation: [0.526, 0.42, -0.696, 0.251], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [4.95, -3.72, -9.69], rotation: [0.745, 0.317, 0.53, 0.252], drag: 0.4}
  - {mass: 20, shape: *crate,
     position: [-1.64, -14.23, -4.45], rotation: [-0.549, -0.632, 0.317, 0.446], drag: 0.4}

ropes:
  - {path: [[-4.68, 7.97, -2.13], [-3.87, 5.73, -3.07]],
     <<: &cord {radius: 0.055, nodes: 28, drag: 0.05, tube: {twist: 2.5}}}
  - {path: [[-2.51, 9.02, -1.48], [-0.65, 7.02, -2.02]], <<: *cord}
  - {path: [[-9.15, 2.49, -0.2], [-7.92, 0.38, -1.04]], <<: *cord}
  - {path: [[-8.22, 4.54, -1.3], [-6.32, 3.58, -2.46]], <<: *cord}
  - {path: [[-8.23, -4.67, 0.56], [-6.53, -4.33, -1.55]], <<: *cord}
  - {path: [[-9.13, -2.37, 0.94], [-8.02, -0.72, -0.49]], <<: *cord}
  - {path: [[-2.48, -8.88, 2.22], [-1.24, -7.06, 3.64]], <<: *cord}
  - {path: [[-4.71, -8.11, 1.39], [-4.42, -6.54, -0.6]], <<: *cord}
  - {path: [[4.68, -8.14, 1.29], [4.79, -5.7, 1.49]], <<: *cord}
  - {path: [[2.51, -8.85, 2.32], [1.84, -6.74, 3.63]], <<: *cord}
  - {path: [[9.15, -2.36, 0.83], [7.48, -1.1, 1.98]], <<: *cord}
  - {path: [[8.22, -4.68, 0.66], [6.1, -4.58, -0.74]], <<: *cord}
  - {path: [[8.23, 4.49, -1.39], [6.32, 5.22, -0.19]], <<: *cord}
  - {path: [[9.13, 2.55, -0.1], [7.91, 0.6, -0.81]], <<: *cord}
  - {path: [[2.48, 9.01, -1.59], [1.32, 7.78, 0.29]], <<: *cord}
  - {path: [[4.71, 7.98, -2.03], [4.07, 6.01, -3.14]], <<: *cord}
  - {path: [[-1.25, 7.6, 5.53], [-1.88, 6.41, 3.29]], <<: *cord}
  - {path: [[1.25, 7.6, 5.53], [2.06, 7.12, 3.33]], <<: *cord}
  - {path: [[-3.39, -3.55, 8.12], [-2.75, -4.3, 5.99]], <<: *cord}
  - {path: [[-5.16, -1.82, 7.75], [-3.75, 0.51, 7.03]], <<: *cord}
  - {path: [[5.16, -1.82, 7.75], [4.05, -0.19, 6.42]], <<: *cord}
  - {path: [[3.39, -3.55, 8.12], [2.77, -4.47, 5.99]], <<: *cord}
  - {path: [[-5.16, 1.82, -7.75], [-4.02, -0.23, -6.57]], <<: *cord}
  - {path: [[-3.39, 3.55, -8.12], [-1.34, 2.58, -6.97]], <<: *cord}
  - {path: [[1.25, -7.41, -5.79], [1.64, -6.63, -3.33]], <<: *cord}
  - {path: [[-1.25, -7.41, -5.79], [-1.89, -5.09, -5.62]], <<: *cord}
  - {path: [[2.93, 2.99, -8.51], [1, 1.96, -7.08]], <<: *cord}
  - {path: [[4.7, 1.26, -8.14], [3.52, -0.88, -7.23]], <<: *cord}
