// Time. Only this module knows what a layer is at a moment, and when a picture repeats.
#pragma once

#include "scene/job.h"

// An instant within a pass, and a place within each pixel.
typedef struct {
    int frame;
    double shutter; // how far on to the next frame, 0 to 1
    double dx, dy;  // pixels right and down from the pixel's centre
} FxMoment;

// The samples that --supersample and --motion-blur average into a frame. They lie on a grid in each
// pixel, and evenly through the frame's time.
int fx_sample_count(const FxJob *job);
FxMoment fx_sample_moment(const FxJob *job, int frame, int sample);

typedef enum {
    FX_STILL,
    FX_PERIODIC, // its values are constant, and its motions come round
    FX_RUNNING,  // its values are constant, and it runs on, as a foreign shader does
    FX_CHANGING, // its values or its place in the frame change
} FxChange;

// How the layer at `index` changes over the loop.
FxChange fx_time_change(const FxJob *job, int index);
bool fx_time_argument_changes(const FxJob *job, int index, int param);
bool fx_time_size_changes(const FxJob *job, int index);

// What a layer is at one moment, but for the phases of its motions.
typedef struct {
    const FxLayer *layer; // its values
    FxBox box;            // where it is, in the pixels of the pass
    double zoom;          // how many times the view enlarges it
    double weight;        // its share of a cross-fade
    bool in_transit;      // its box is on the move
    FxLayer *mixed;       // `layer` again if its values are on their way to others, and then owned
} FxPose;

enum { FX_MOST_POSES = 2 };

// Fills in the poses of the layer at `index`, and returns how many there are: two in a cross-fade.
int fx_time_poses(const FxJob *job, int index, const FxPass *pass, const FxMoment *moment,
                  FxPose poses[FX_MOST_POSES]);
void fx_pose_clear(FxPose *pose);

// Whether the pose holds for more than this moment, so that what is worked out for it may be kept.
bool fx_pose_lasts(const FxPose *pose);
bool fx_poses_equal(const FxPose *a, const FxPose *b);

// The step that a frame of the job's own pass holds, or else, with `is_moving` set, is moving to.
const FxStep *fx_time_step(const FxJob *job, int frame, bool *is_moving);

// How far a moment is through the hold of its step, from 0 to 1. It is 0 in a move.
double fx_time_hold_share(const FxJob *job, const FxPass *pass, const FxMoment *moment);

// After how many of the pass's frames the motions come round.
int fx_time_loop_frames(const FxJob *job, const FxPass *pass);

// --time either starts a foreign shader's own clock later, or in a job with steps, starts the file
// later in the loop that the steps and the shader share. These are those two: seconds, and frames.
double fx_time_clock_start(const FxJob *job);
double fx_time_frames_skipped(const FxJob *job, const FxPass *pass);

// The phase of the motion whose period is parameter `index`. It rises by 1 in each cycle.
double fx_time_phase(const FxJob *job, const FxLayer *layer, int index, const FxPass *pass,
                     const FxMoment *moment);

// Whether every layer is still or periodic.
bool fx_time_is_periodic(const FxJob *job);

// How many times the same picture comes round in the loop. Is 0 if nothing moves.
int fx_time_repeats(const FxJob *job);

// After how many frames of `pass` the picture repeats exactly. Divides the number of frames.
int fx_time_cycle_frames(const FxJob *job, const FxPass *pass);

// The fastest motion. With 2 frames or fewer for each beat it would stand still or run backwards.
typedef struct {
    int beats;           // how often its pattern comes round in the loop; 0 if none is known
    const char *subject; // that has it
} FxPace;

FxPace fx_time_fastest(const FxJob *job);
