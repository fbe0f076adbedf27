#include "models/parts/part.h"

const ModelPart *const model_parts[] = {
    &model_machines_part, &model_pace_part,
    &model_disks_part,    &model_results_part,
    &model_varying_part,  &model_replay_part,
    &model_classes_part,  &model_tally_part,
    &model_indexing_part, &model_policies_part,
    &model_faults_part,   &model_workflow_part,
    &model_plan_part,     NULL,
};
