/* Meshes from OBJ, glTF and GLB files. */
#ifndef SC_READ_IMPORT_H
#define SC_READ_IMPORT_H

#include "read/mesh.h"

/* All the triangles of the file that a node names, placed as its own nodes say, and scaled. */
plumb_status sc_import_mesh(sc_reader *reader, const sc_node *file, plumb_vec3 scale,
                            plumb_part *out_part);

#endif
