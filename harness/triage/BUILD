package(default_visibility = ["//:users_of_harness"])

cc_library(
    name = "reducer",
    hdrs = ["reducer.h"],
)

cc_library(
    name = "reports",
    hdrs = ["reports.h"],
    deps = ["//harness/campaign_folder"],
)

cc_library(
    name = "page",
    hdrs = ["page.h"],
    deps = ["//harness/campaign_folder"],
)
