// It comes first, so that every helper sees the block's shape as CUDA gave it.

//@ CU_WARPS
// A sub-group may end with its row. So a block of short rows is launched as one row, and the launch's offset
// holds the block's width and height.
static size_t cu_block_size(uint axis) {
    return axis < 2 ? get_global_offset(axis + 1) : get_local_size(0) / (get_global_offset(1) * get_global_offset(2));
}
static size_t cu_thread_index(uint axis) {
    uint rank = get_local_id(0), width = get_global_offset(1), height = get_global_offset(2);
    return axis == 0 ? rank % width : axis == 1 ? rank / width % height : rank / width / height;
}
#define get_local_size cu_block_size
#define get_local_id cu_thread_index
#define get_global_size(axis) (get_num_groups(axis) * get_local_size(axis))
#define get_global_id(axis) (get_group_id(axis) * get_local_size(axis) + get_local_id(axis))
