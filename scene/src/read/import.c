#include "read/import.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/vec.h"
#include "read/obj.h"
#include "text/spelling.h"

#define MAX_MESH_BYTES (512 * SC_MEBIBYTE)

/* A file and a scale. Its bytes, up to the path's end, are its name among the reader's meshes. */
typedef struct request {
    plumb_vec3 scale;
    char path[4096];
} request;

/* A node of the file's tree that is still to be visited. */
typedef struct visit {
    const struct aiNode *node;
    struct aiMatrix4x4 transform; /* from its frame to the file's */
} visit;

static plumb_vec3 placed(const struct aiMatrix4x4 *transform, struct aiVector3D vertex)
{
    aiTransformVecByMatrix4(&vertex, transform);
    return v3(vertex.x, vertex.y, vertex.z);
}

/* Points and lines are left out. False if a face names a vertex that is not there. */
static bool add_mesh(sc_soup *soup, const struct aiMesh *mesh, const struct aiMatrix4x4 *transform)
{
    bool mirrors = aiMatrix4Determinant(transform) < 0;
    for (unsigned i = 0; i < mesh->mNumFaces && soup->fault == SC_SOUP_GOOD; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices != 3) {
            continue;
        }
        plumb_vec3 corners[3];
        for (int j = 0; j < 3; j++) {
            if (face->mIndices[j] >= mesh->mNumVertices || !mesh->mVertices) {
                return false;
            }
            corners[j] = placed(transform, mesh->mVertices[face->mIndices[j]]);
        }
        sc_soup_add(soup, corners[0], corners[mirrors ? 2 : 1], corners[mirrors ? 1 : 2]);
    }
    return true;
}

/* Breadth first, so that no file is deep enough to overflow the stack. */
static bool add_nodes(sc_soup *soup, const struct aiScene *model, sc_arena *scratch)
{
    visit root = {model->mRootNode, model->mRootNode->mTransformation};
    visit *queue = &root;
    uint32_t count = 1;
    uint32_t capacity = 1;
    for (uint32_t next = 0; next < count; next++) {
        visit here = queue[next];
        for (unsigned i = 0; i < here.node->mNumMeshes; i++) {
            unsigned mesh = here.node->mMeshes[i];
            if (mesh >= model->mNumMeshes ||
                !add_mesh(soup, model->mMeshes[mesh], &here.transform)) {
                return false;
            }
        }
        for (unsigned i = 0; i < here.node->mNumChildren; i++) {
            queue = sc_arena_grow(scratch, queue, count, &capacity, sizeof *queue);
            if (!queue) {
                soup->fault = SC_SOUP_NO_MEMORY;
                return true;
            }
            visit child = {here.node->mChildren[i], here.transform};
            aiMultiplyMatrix4(&child.transform, &child.node->mTransformation);
            queue[count++] = child;
        }
    }
    return true;
}

static plumb_status refuse_model(sc_reader *reader, sc_mark at, const char *path, const char *why)
{
    return SC_REFUSE(reader->error, at, "cannot read the mesh '%.200s' (%.200s); export it again",
                     path, why);
}

/* OBJ is text, so it comes in all the encodings that scenes do. */
static plumb_status open_obj(sc_reader *reader, sc_mark at, const char *path,
                             const struct aiScene **out_model)
{
    sc_text saved = {0};
    sc_text text = {0};
    sc_text plain = {0};
    uint32_t bad_line = 0;
    int failure = sc_read_file(path, MAX_MESH_BYTES, &saved);
    failure = failure ? failure : sc_decode(saved.bytes, saved.size, &text);
    free(saved.bytes);
    failure = failure ? failure : sc_plain_obj(&text, &plain, &bad_line);
    free(text.bytes);
    bool has_faces = !failure && strchr(plain.bytes, 'f');
    if (has_faces) {
        *out_model =
            aiImportFileFromMemory(plain.bytes, (unsigned)plain.size, aiProcess_Triangulate, "obj");
    }
    free(plain.bytes);
    if (failure == ENOMEM) {
        return SC_NO_MEMORY(reader->error);
    }
    if (bad_line > 0) {
        return SC_REFUSE(reader->error, at,
                         "line %lu of the mesh '%.300s' must be a vertex, as in v 0 1.5 2, or a "
                         "face, as in f 1 2 3",
                         (unsigned long)bad_line, path);
    }
    if (!has_faces) {
        return refuse_model(reader, at, path, failure ? strerror(failure) : "it has no faces");
    }
    return PLUMB_OK;
}

static plumb_status open_model(sc_reader *reader, sc_mark at, const char *path,
                               const struct aiScene **out_model)
{
    const char *dot = strrchr(path, '.');
    bool is_obj = dot && sc_same_word(dot, ".obj");
    if (!is_obj && !(dot && (sc_same_word(dot, ".gltf") || sc_same_word(dot, ".glb")))) {
        return SC_REFUSE(reader->error, at,
                         "the mesh '%.300s' must be an .obj, .gltf or .glb file; export it as one",
                         path);
    }
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return SC_REFUSE(reader->error, at,
                         "cannot open the mesh '%.300s': %s; a relative path starts at the scene's "
                         "folder",
                         path, strerror(errno));
    }
    if (!S_ISREG(facts.st_mode) || (uintmax_t)facts.st_size > MAX_MESH_BYTES) {
        return SC_REFUSE(reader->error, at, "the mesh '%.300s' must be a file of at most %lu MiB",
                         path, (unsigned long)(MAX_MESH_BYTES / SC_MEBIBYTE));
    }
    if (is_obj) {
        PL_TRY(open_obj(reader, at, path, out_model));
    } else {
        *out_model = aiImportFile(path, aiProcess_Triangulate);
    }
    return *out_model ? PLUMB_OK : refuse_model(reader, at, path, aiGetErrorString());
}

static plumb_status import(sc_reader *reader, const sc_node *file, const request *wanted,
                           plumb_part *out_part)
{
    const struct aiScene *model = NULL;
    PL_TRY(open_model(reader, file->at, wanted->path, &model));
    sc_soup soup = {.scale = wanted->scale};
    sc_arena scratch = {0};
    bool is_whole = !model->mRootNode || add_nodes(&soup, model, &scratch);
    sc_arena_free(&scratch);
    aiReleaseImport(model);
    if (!is_whole) {
        sc_soup_discard(&soup);
        return SC_REFUSE(reader->error, file->at,
                         "the mesh %s refers to vertices that it lacks; export it again",
                         sc_show(file).text);
    }
    return sc_soup_finish(&soup, reader, file->at, sc_show(file).text, out_part);
}

/* Respells the last name in a path as the one entry of its folder that differs only in case. */
static void match_case(char *path, char *name)
{
    char folder[sizeof(((request *)0)->path) + 1];
    char found[sizeof(((struct dirent *)0)->d_name)] = "";
    int matches = 0;
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    DIR *entries = opendir(folder);
    if (!entries) {
        return;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        if (sc_same_word(entry->d_name, name)) {
            (void)snprintf(found, sizeof found, "%s", entry->d_name);
            matches++;
        }
    }
    (void)closedir(entries);
    if (matches == 1) {
        memcpy(name, found, strlen(name));
    }
}

/* Windows and macOS find a file in any letter case, so scenes made there may misspell theirs. */
static void mend_case(char *path)
{
    struct stat facts;
    for (char *name = path; *name && stat(path, &facts) != 0;) {
        char *end = name + strcspn(name, "/");
        char after = *end;
        *end = '\0';
        if (stat(path, &facts) != 0) {
            match_case(path, name);
        }
        *end = after;
        name = end + (after != '\0');
    }
}

/* Backslashes are taken for slashes, so that a scene from Windows loads anywhere. */
static bool find_path(const char *scene_path, const char *file, request *wanted)
{
    const char *slash = strrchr(scene_path, '/');
    bool is_absolute = file[0] == '/' || file[0] == '\\' || file[1] == ':';
    int folder = slash && !is_absolute ? (int)(slash + 1 - scene_path) : 0;
    int length = snprintf(wanted->path, sizeof wanted->path, "%.*s%s", folder, scene_path, file);
    if (length < 0 || (size_t)length >= sizeof wanted->path) {
        return false;
    }
    for (char *at = strchr(wanted->path + folder, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    mend_case(wanted->path);
    return true;
}

plumb_status sc_import_mesh(sc_reader *reader, const sc_node *file, plumb_vec3 scale,
                            plumb_part *out_part)
{
    request wanted = {.scale = scale};
    if (!find_path(reader->scene->path, file->text, &wanted)) {
        return SC_REFUSE(reader->error, file->at, "this path is over %lu bytes long; shorten it",
                         (unsigned long)sizeof wanted.path - 1);
    }
    size_t size = offsetof(request, path) + strlen(wanted.path);
    uint32_t known = sc_index_find(&reader->mesh_names, &wanted, size);
    if (known != PLUMB_SCENE_NONE) {
        *out_part = reader->meshes[known];
        return PLUMB_OK;
    }
    PL_TRY(import(reader, file, &wanted, out_part));

    sc_arena *arena = &reader->scene->arena;
    const char *name = sc_arena_text(arena, (const char *)&wanted, size);
    reader->meshes = sc_arena_grow(arena, reader->meshes, reader->mesh_count,
                                   &reader->mesh_capacity, sizeof *out_part);
    if (!name || !reader->meshes ||
        !sc_index_set(&reader->mesh_names, arena, name, size, reader->mesh_count)) {
        return SC_NO_MEMORY(reader->error);
    }
    reader->meshes[reader->mesh_count++] = *out_part;
    return PLUMB_OK;
}
