# The programs of the corpus that `cu2port doctor --self-test` runs: one for each thing that drivers get wrong.
# They must need no flags.
set(folder share/cu2port/self-test)
set(programs
    atomics_wide_float_and_wrapping
    early_return_before_barrier
    exchanges_with_no_barrier
    float_to_integer_edges
    groups_grid_sync
    helper_across_address_spaces
    kernel_arguments_of_every_shape
    lane_spins_on_another_lane
    math_within_cudas_bounds
    narrow_floats
    no_store_after_trap
    runtime_host_memory
    runtime_textures
    streams_events_and_errors
    warp_ops_assume_32_lanes
    warp_sum_helper_in_both_arms
    wmma_products)
list(TRANSFORM programs APPEND .cu)
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/${folder})
foreach(name ${programs} checks.h)
    configure_file(test/corpus/${name} ${folder}/${name} COPYONLY)
    install(FILES test/corpus/${name} DESTINATION ${folder})
endforeach()
