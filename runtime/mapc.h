/* What every generated job uses. It includes the headers of its formats and functions itself. */
#ifndef MC_MAPC_H
#define MC_MAPC_H

#include "flows/flows.h"
#include "flows/lookup/table.h"
#include "flows/loops.h"
#include "functions/language.h"
#include "functions/once.h"
#include "io/commit.h"
#include "job/actions.h"
#include "job/job.h"
#include "job/step.h"
#include "values/any.h"
#include "values/date.h"
#include "values/dates/pattern.h"
#include "values/decimal.h"
#include "values/list.h"
#include "values/number.h"
#include "values/text.h"

#endif
