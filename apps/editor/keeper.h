/* Stands between a session and its file, and asks before anything would be lost. */
#ifndef EDITOR_KEEPER_H
#define EDITOR_KEEPER_H

#include "editor/session.h"

#define KEEPER_PATH_SIZE 4096

typedef enum question {
    QUESTION_NONE,
    QUESTION_SAVE_FIRST, /* before quitting, or opening another scene */
    QUESTION_OVERWRITE,  /* an outside edit, or another file */
    QUESTION_RELOAD      /* the file has changed, and so has the session */
} question;

typedef enum answer { ANSWER_YES, ANSWER_NO, ANSWER_CANCEL } answer;

/* All zeros at first. */
typedef struct keeper {
    question asking;
    bool may_quit;
    bool will_quit;                     /* once the work is safe */
    char next_scene[KEEPER_PATH_SIZE];  /* to open then; or empty */
    char destination[KEEPER_PATH_SIZE]; /* of the save that is being asked about */
    uint64_t stamp;                     /* of the file, when it was last looked at */
} keeper;

/* Each does its job, or leaves a question to be answered. */
void keeper_quit(keeper *guard, session *work);
void keeper_open(keeper *guard, session *work, const char *path);
/* Null is the session's own file. */
void keeper_save(keeper *guard, session *work, const char *path);
/* Looks for a change to the file. It is cheap while there is none. */
void keeper_watch(keeper *guard, session *work);

void keeper_answer(keeper *guard, session *work, answer reply);

#endif
