#include "render/mesh.h"

#include "base/vec.h"

#define CAP_ROWS 8

/* A cube's face: right × above = normal. */
typedef struct cube_face {
    plumb_vec3 right, above, normal;
} cube_face;

static const cube_face cube_faces[6] = {
    {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},
    {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}};

/* A point of an outline that is turned about Y. Outlines run upward. */
typedef struct outline_point {
    float radius, y;
    float tilt; /* of the normal, from level toward +Y */
} outline_point;

static void add_vertex(mesh *out, plumb_pose pose, mesh_vertex vertex)
{
    vertex.position = pose_apply(pose, vertex.position);
    vertex.normal = quat_rotate(pose.rotation, vertex.normal);
    buffer_append(&out->vertices, &vertex, sizeof vertex, 1);
}

/* Joins `rows` rows of `columns` vertices, from `first` on. Seen from the side that shows, a row
 * runs to the right, and the next lies above it. */
static void add_grid(mesh *out, uint32_t first, uint32_t columns, uint32_t rows)
{
    uint32_t *index = buffer_extend(&out->indices, sizeof *index, 6 * (columns - 1) * (rows - 1));
    for (uint32_t row = 0; index && row + 1 < rows; row++) {
        for (uint32_t column = 0; column + 1 < columns; column++) {
            uint32_t low = first + row * columns + column;
            uint32_t high = low + columns;
            *index++ = low;
            *index++ = low + 1;
            *index++ = high + 1;
            *index++ = low;
            *index++ = high + 1;
            *index++ = high;
        }
    }
}

static plumb_vec3 on_face(const cube_face *face, float right, float above, float out)
{
    plumb_vec3 across = v3_add_scaled(v3_scale(face->right, right), face->above, above);
    return v3_add_scaled(across, face->normal, out);
}

static void add_box(mesh *out, plumb_vec3 size, plumb_pose pose, float tile)
{
    plumb_vec3 half = v3_scale(size, 0.5f);
    for (const cube_face *face = cube_faces; face < cube_faces + 6; face++) {
        float width = fabsf(v3_dot(half, face->right));
        float height = fabsf(v3_dot(half, face->above));
        float depth = fabsf(v3_dot(half, face->normal));
        bool stands = height > width; /* the grain runs the longer way */
        uint32_t first = out->vertices.count;
        for (int corner = 0; corner < 4; corner++) {
            float x = corner & 1 ? width : -width;
            float y = corner & 2 ? height : -height;
            mesh_vertex vertex = {on_face(face, x, y, depth), face->normal, .shade = 0};
            vertex.at[stands] = x / tile;
            vertex.at[!stands] = y / tile;
            vertex.half[stands] = width / tile;
            vertex.half[!stands] = height / tile;
            add_vertex(out, pose, vertex);
        }
        add_grid(out, first, 2, 2);
    }
}

/* How many flat pieces stand for a quarter turn. Large curves get more, so that what rests on them
 * is not seen to hover. */
static uint32_t quarter_pieces(float radius)
{
    return (uint32_t)pl_min(6 + 8 * sqrtf(radius) + radius, 48);
}

/* A cube blown up at equal angles, which tiles evenly and has no poles. `side` is -1 for inside. */
static void add_sphere(mesh *out, float radius, plumb_pose pose, float tile, float side)
{
    uint32_t pieces = quarter_pieces(radius);
    float half_tiles = pl_max(roundf(radius * PL_PI / 4 / tile), 1);
    for (const cube_face *face = cube_faces; face < cube_faces + 6; face++) {
        uint32_t first = out->vertices.count;
        for (uint32_t row = 0; row <= pieces; row++) {
            for (uint32_t column = 0; column <= pieces; column++) {
                float x = side * (2 * (float)column / (float)pieces - 1);
                float y = 2 * (float)row / (float)pieces - 1;
                plumb_vec3 on_cube = on_face(face, tanf(x * PL_PI / 4), tanf(y * PL_PI / 4), 1);
                plumb_vec3 outward = v3_unit_or(on_cube, face->normal);
                add_vertex(out, pose,
                           (mesh_vertex){v3_scale(outward, radius),
                                         v3_scale(outward, side),
                                         {x * half_tiles, y * half_tiles},
                                         {MESH_NO_EDGE, MESH_NO_EDGE},
                                         .shade = 0});
            }
        }
        add_grid(out, first, pieces + 1, pieces + 1);
    }
}

/* One face of a solid of revolution. A flat one is tiled in squares, any other round and along. */
static void add_turned(mesh *out, const outline_point *outline, uint32_t count, float widest,
                       plumb_pose pose, float tile)
{
    uint32_t pieces = 4 * quarter_pieces(widest);
    bool flat = outline[0].y == outline[count - 1].y;
    float tiles_round = 2 * pl_max(roundf(widest * PL_PI / tile), 1);
    float half_height = count == 2 && !flat ? outline[1].y / tile : MESH_NO_EDGE;
    uint32_t first = out->vertices.count;
    for (const outline_point *point = outline; point < outline + count; point++) {
        for (uint32_t piece = 0; piece <= pieces; piece++) {
            float share = (float)piece / (float)pieces;
            plumb_vec3 outward = v3(pl_sin_of_turns(share), 0, pl_sin_of_turns(share + 0.25));
            plumb_vec3 at = v3_add_scaled(v3(0, point->y, 0), outward, point->radius);
            plumb_vec3 normal =
                v3_add_scaled(v3(0, sinf(point->tilt), 0), outward, cosf(point->tilt));
            add_vertex(out, pose,
                       (mesh_vertex){
                           at,
                           normal,
                           {(flat ? at.z : at.y) / tile, flat ? at.x / tile : share * tiles_round},
                           {half_height, MESH_NO_EDGE},
                           .shade = 0});
        }
    }
    add_grid(out, first, pieces + 1, count);
}

static void add_cylinder(mesh *out, float radius, float length, plumb_pose pose, float tile)
{
    float y = length / 2;
    const outline_point faces[3][2] = {{{0, -y, -PL_PI / 2}, {radius, -y, -PL_PI / 2}},
                                       {{radius, -y, 0}, {radius, y, 0}},
                                       {{radius, y, PL_PI / 2}, {0, y, PL_PI / 2}}};
    for (int face = 0; face < 3; face++) {
        add_turned(out, faces[face], 2, radius, pose, tile);
    }
}

static void add_capsule(mesh *out, float radius, float length, plumb_pose pose, float tile)
{
    outline_point outline[2 * CAP_ROWS];
    for (int row = 0; row < CAP_ROWS; row++) {
        float tilt = PL_PI / 2 * (float)row / (CAP_ROWS - 1);
        outline_point top = {radius * cosf(tilt), length / 2 + radius * sinf(tilt), tilt};
        outline[CAP_ROWS + row] = top;
        outline[CAP_ROWS - 1 - row] = (outline_point){top.radius, -top.y, -tilt};
    }
    add_turned(out, outline, 2 * CAP_ROWS, radius, pose, tile);
}

void mesh_add_shape(mesh *out, const plumb_shape *shape, plumb_pose pose, float tile)
{
    switch (shape->type) {
    case PLUMB_SHAPE_SPHERE:
        add_sphere(out, shape->radius, pose, tile, 1);
        break;
    case PLUMB_SHAPE_BOX:
        add_box(out, shape->size, pose, tile);
        break;
    case PLUMB_SHAPE_CAPSULE:
        add_capsule(out, shape->radius, shape->length, pose, tile);
        break;
    case PLUMB_SHAPE_CYLINDER:
        add_cylinder(out, shape->radius, shape->length, pose, tile);
        break;
    default:
        break;
    }
}

void mesh_add_hollow_sphere(mesh *out, float radius, plumb_pose pose, float tile)
{
    add_sphere(out, radius, pose, tile, -1);
}

void mesh_add_arrow(mesh *out)
{
    const outline_point outline[] = {{0, -0.5f, -PL_PI / 2},
                                     {0.035f, -0.5f, 0},
                                     {0.035f, 0.15f, 0},
                                     {0.035f, 0.15f, -PL_PI / 2},
                                     {0.13f, 0.15f, -PL_PI / 2},
                                     {0.13f, 0.15f, 0.35f},
                                     {0, 0.5f, 0.35f}};
    add_turned(out, outline, sizeof outline / sizeof *outline, 0.13f, pose_identity(), 1);
}

void mesh_add_projected(mesh *out, const plumb_vec3 corners[3], const plumb_vec3 normals[3],
                        plumb_pose pose, float tile)
{
    plumb_vec3 area = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
    plumb_vec3 normal = v3_unit_or(area, v3(0, 1, 0));
    const cube_face *nearest = cube_faces;
    for (const cube_face *face = cube_faces; face < cube_faces + 6; face++) {
        /* The margin keeps the triangles of one 45° slope from choosing differently. */
        if (v3_dot(normal, face->normal) > v3_dot(normal, nearest->normal) + 1e-3f) {
            nearest = face;
        }
    }
    for (int i = 0; i < 3; i++) {
        plumb_vec3 at = corners[i];
        buffer_append(&out->indices, &out->vertices.count, sizeof(uint32_t), 1);
        add_vertex(
            out, pose,
            (mesh_vertex){at,
                          normals[i],
                          {v3_dot(at, nearest->right) / tile, v3_dot(at, nearest->above) / tile},
                          {MESH_NO_EDGE, MESH_NO_EDGE},
                          .shade = 0});
    }
}

void mesh_shade(mesh *out, uint32_t first, float shade)
{
    mesh_vertex *vertices = out->vertices.items;
    for (uint32_t i = first; i < out->vertices.count; i++) {
        vertices[i].shade = shade;
    }
}

bool mesh_failed(const mesh *built) { return built->vertices.failed || built->indices.failed; }

void mesh_free(mesh *built)
{
    buffer_free(&built->vertices);
    buffer_free(&built->indices);
}
