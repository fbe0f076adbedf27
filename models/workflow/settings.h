/* The parameters of workflow.tcpn. */
#pragma once

#include "models/workflow/workflow.h"

#define MODEL_WORKFLOW_NET "workflow.tcpn"

/* Adds each as NAME=VALUE. */
void model_workflow_set_parameters(const ModelWorkflow *workflow, GPtrArray *settings);
