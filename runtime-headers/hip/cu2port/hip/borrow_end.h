// Ends what borrow_begin.h began.
#undef __activemask
#undef __all_sync
#undef __any_sync
#undef __ballot_sync
#undef __match_all_sync
#undef __match_any_sync
#undef __shfl_down_sync
#undef __shfl_sync
#undef __shfl_up_sync
#undef __shfl_xor_sync
#undef __syncwarp
