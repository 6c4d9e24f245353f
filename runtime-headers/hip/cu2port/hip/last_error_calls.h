// Part of last_error.h. Written by scripts/derive_hip_names.py.
// clang-format off
#define hipArrayGetInfo(...) cu2port_kept(hipArrayGetInfo(__VA_ARGS__))
#define hipBindTexture(...) cu2port_kept(hipBindTexture(__VA_ARGS__))
#ifndef hipBindTexture2D
#define hipBindTexture2D(...) cu2port_kept(hipBindTexture2D(__VA_ARGS__))
#endif
#ifndef hipBindTextureToArray
#define hipBindTextureToArray(...) cu2port_kept(hipBindTextureToArray(__VA_ARGS__))
#endif
#define hipBindTextureToMipmappedArray(...) cu2port_kept(hipBindTextureToMipmappedArray(__VA_ARGS__))
#ifndef hipChooseDevice
#define hipChooseDevice(...) cu2port_kept(hipChooseDevice(__VA_ARGS__))
#endif
#define hipConfigureCall(...) cu2port_kept(hipConfigureCall(__VA_ARGS__))
#define hipCreateSurfaceObject(...) cu2port_kept(hipCreateSurfaceObject(__VA_ARGS__))
#ifndef hipCreateTextureObject
#define hipCreateTextureObject(...) cu2port_kept(hipCreateTextureObject(__VA_ARGS__))
#endif
#define hipDestroyExternalMemory(...) cu2port_kept(hipDestroyExternalMemory(__VA_ARGS__))
#define hipDestroyExternalSemaphore(...) cu2port_kept(hipDestroyExternalSemaphore(__VA_ARGS__))
#define hipDestroySurfaceObject(...) cu2port_kept(hipDestroySurfaceObject(__VA_ARGS__))
#define hipDestroyTextureObject(...) cu2port_kept(hipDestroyTextureObject(__VA_ARGS__))
#define hipDeviceCanAccessPeer(...) cu2port_kept(hipDeviceCanAccessPeer(__VA_ARGS__))
#define hipDeviceDisablePeerAccess(...) cu2port_kept(hipDeviceDisablePeerAccess(__VA_ARGS__))
#define hipDeviceEnablePeerAccess(...) cu2port_kept(hipDeviceEnablePeerAccess(__VA_ARGS__))
#define hipDeviceGetAttribute(...) cu2port_kept(hipDeviceGetAttribute(__VA_ARGS__))
#define hipDeviceGetByPCIBusId(...) cu2port_kept(hipDeviceGetByPCIBusId(__VA_ARGS__))
#define hipDeviceGetCacheConfig(...) cu2port_kept(hipDeviceGetCacheConfig(__VA_ARGS__))
#define hipDeviceGetDefaultMemPool(...) cu2port_kept(hipDeviceGetDefaultMemPool(__VA_ARGS__))
#define hipDeviceGetGraphMemAttribute(...) cu2port_kept(hipDeviceGetGraphMemAttribute(__VA_ARGS__))
#define hipDeviceGetLimit(...) cu2port_kept(hipDeviceGetLimit(__VA_ARGS__))
#define hipDeviceGetMemPool(...) cu2port_kept(hipDeviceGetMemPool(__VA_ARGS__))
#define hipDeviceGetP2PAttribute(...) cu2port_kept(hipDeviceGetP2PAttribute(__VA_ARGS__))
#define hipDeviceGetPCIBusId(...) cu2port_kept(hipDeviceGetPCIBusId(__VA_ARGS__))
#define hipDeviceGetSharedMemConfig(...) cu2port_kept(hipDeviceGetSharedMemConfig(__VA_ARGS__))
#define hipDeviceGetStreamPriorityRange(...) cu2port_kept(hipDeviceGetStreamPriorityRange(__VA_ARGS__))
#define hipDeviceGraphMemTrim(...) cu2port_kept(hipDeviceGraphMemTrim(__VA_ARGS__))
#define hipDeviceReset(...) cu2port_kept(hipDeviceReset(__VA_ARGS__))
#define hipDeviceSetCacheConfig(...) cu2port_kept(hipDeviceSetCacheConfig(__VA_ARGS__))
#define hipDeviceSetGraphMemAttribute(...) cu2port_kept(hipDeviceSetGraphMemAttribute(__VA_ARGS__))
#define hipDeviceSetLimit(...) cu2port_kept(hipDeviceSetLimit(__VA_ARGS__))
#define hipDeviceSetMemPool(...) cu2port_kept(hipDeviceSetMemPool(__VA_ARGS__))
#define hipDeviceSetSharedMemConfig(...) cu2port_kept(hipDeviceSetSharedMemConfig(__VA_ARGS__))
#define hipDeviceSynchronize(...) cu2port_kept(hipDeviceSynchronize(__VA_ARGS__))
#define hipDriverGetVersion(...) cu2port_kept(hipDriverGetVersion(__VA_ARGS__))
#define hipEventCreate(...) cu2port_kept(hipEventCreate(__VA_ARGS__))
#define hipEventCreateWithFlags(...) cu2port_kept(hipEventCreateWithFlags(__VA_ARGS__))
#define hipEventDestroy(...) cu2port_kept(hipEventDestroy(__VA_ARGS__))
#define hipEventElapsedTime(...) cu2port_kept(hipEventElapsedTime(__VA_ARGS__))
#define hipEventQuery(...) cu2port_kept(hipEventQuery(__VA_ARGS__))
#ifndef hipEventRecord
#define hipEventRecord(...) cu2port_kept(hipEventRecord(__VA_ARGS__))
#endif
#define hipEventRecord_spt(...) cu2port_kept(hipEventRecord_spt(__VA_ARGS__))
#define hipEventSynchronize(...) cu2port_kept(hipEventSynchronize(__VA_ARGS__))
#define hipExternalMemoryGetMappedBuffer(...) cu2port_kept(hipExternalMemoryGetMappedBuffer(__VA_ARGS__))
#define hipExternalMemoryGetMappedMipmappedArray(...) cu2port_kept(hipExternalMemoryGetMappedMipmappedArray(__VA_ARGS__))
#define hipFree(...) cu2port_kept(hipFree(__VA_ARGS__))
#define hipFreeArray(...) cu2port_kept(hipFreeArray(__VA_ARGS__))
#define hipFreeAsync(...) cu2port_kept(hipFreeAsync(__VA_ARGS__))
#define hipFreeMipmappedArray(...) cu2port_kept(hipFreeMipmappedArray(__VA_ARGS__))
#define hipFuncGetAttributes(...) cu2port_kept(hipFuncGetAttributes(__VA_ARGS__))
#define hipFuncSetAttribute(...) cu2port_kept(hipFuncSetAttribute(__VA_ARGS__))
#define hipFuncSetCacheConfig(...) cu2port_kept(hipFuncSetCacheConfig(__VA_ARGS__))
#define hipFuncSetSharedMemConfig(...) cu2port_kept(hipFuncSetSharedMemConfig(__VA_ARGS__))
#define hipGetChannelDesc(...) cu2port_kept(hipGetChannelDesc(__VA_ARGS__))
#define hipGetDevice(...) cu2port_kept(hipGetDevice(__VA_ARGS__))
#define hipGetDeviceCount(...) cu2port_kept(hipGetDeviceCount(__VA_ARGS__))
#define hipGetDeviceFlags(...) cu2port_kept(hipGetDeviceFlags(__VA_ARGS__))
#ifndef hipGetDeviceProperties
#define hipGetDeviceProperties(...) cu2port_kept(hipGetDeviceProperties(__VA_ARGS__))
#endif
#define hipGetFuncBySymbol(...) cu2port_kept(hipGetFuncBySymbol(__VA_ARGS__))
#define hipGetMipmappedArrayLevel(...) cu2port_kept(hipGetMipmappedArrayLevel(__VA_ARGS__))
#define hipGetSymbolAddress(...) cu2port_kept(hipGetSymbolAddress(__VA_ARGS__))
#define hipGetSymbolSize(...) cu2port_kept(hipGetSymbolSize(__VA_ARGS__))
#define hipGetTextureAlignmentOffset(...) cu2port_kept(hipGetTextureAlignmentOffset(__VA_ARGS__))
#define hipGetTextureObjectResourceDesc(...) cu2port_kept(hipGetTextureObjectResourceDesc(__VA_ARGS__))
#define hipGetTextureObjectResourceViewDesc(...) cu2port_kept(hipGetTextureObjectResourceViewDesc(__VA_ARGS__))
#define hipGetTextureObjectTextureDesc(...) cu2port_kept(hipGetTextureObjectTextureDesc(__VA_ARGS__))
#define hipGetTextureReference(...) cu2port_kept(hipGetTextureReference(__VA_ARGS__))
#define hipGraphAddChildGraphNode(...) cu2port_kept(hipGraphAddChildGraphNode(__VA_ARGS__))
#define hipGraphAddDependencies(...) cu2port_kept(hipGraphAddDependencies(__VA_ARGS__))
#define hipGraphAddEmptyNode(...) cu2port_kept(hipGraphAddEmptyNode(__VA_ARGS__))
#define hipGraphAddEventRecordNode(...) cu2port_kept(hipGraphAddEventRecordNode(__VA_ARGS__))
#define hipGraphAddEventWaitNode(...) cu2port_kept(hipGraphAddEventWaitNode(__VA_ARGS__))
#define hipGraphAddExternalSemaphoresSignalNode(...) cu2port_kept(hipGraphAddExternalSemaphoresSignalNode(__VA_ARGS__))
#define hipGraphAddExternalSemaphoresWaitNode(...) cu2port_kept(hipGraphAddExternalSemaphoresWaitNode(__VA_ARGS__))
#define hipGraphAddHostNode(...) cu2port_kept(hipGraphAddHostNode(__VA_ARGS__))
#define hipGraphAddKernelNode(...) cu2port_kept(hipGraphAddKernelNode(__VA_ARGS__))
#define hipGraphAddMemAllocNode(...) cu2port_kept(hipGraphAddMemAllocNode(__VA_ARGS__))
#define hipGraphAddMemFreeNode(...) cu2port_kept(hipGraphAddMemFreeNode(__VA_ARGS__))
#define hipGraphAddMemcpyNode(...) cu2port_kept(hipGraphAddMemcpyNode(__VA_ARGS__))
#define hipGraphAddMemcpyNode1D(...) cu2port_kept(hipGraphAddMemcpyNode1D(__VA_ARGS__))
#define hipGraphAddMemcpyNodeFromSymbol(...) cu2port_kept(hipGraphAddMemcpyNodeFromSymbol(__VA_ARGS__))
#define hipGraphAddMemcpyNodeToSymbol(...) cu2port_kept(hipGraphAddMemcpyNodeToSymbol(__VA_ARGS__))
#define hipGraphAddMemsetNode(...) cu2port_kept(hipGraphAddMemsetNode(__VA_ARGS__))
#define hipGraphAddNode(...) cu2port_kept(hipGraphAddNode(__VA_ARGS__))
#define hipGraphChildGraphNodeGetGraph(...) cu2port_kept(hipGraphChildGraphNodeGetGraph(__VA_ARGS__))
#define hipGraphClone(...) cu2port_kept(hipGraphClone(__VA_ARGS__))
#define hipGraphCreate(...) cu2port_kept(hipGraphCreate(__VA_ARGS__))
#define hipGraphDebugDotPrint(...) cu2port_kept(hipGraphDebugDotPrint(__VA_ARGS__))
#define hipGraphDestroy(...) cu2port_kept(hipGraphDestroy(__VA_ARGS__))
#define hipGraphDestroyNode(...) cu2port_kept(hipGraphDestroyNode(__VA_ARGS__))
#define hipGraphEventRecordNodeGetEvent(...) cu2port_kept(hipGraphEventRecordNodeGetEvent(__VA_ARGS__))
#define hipGraphEventRecordNodeSetEvent(...) cu2port_kept(hipGraphEventRecordNodeSetEvent(__VA_ARGS__))
#define hipGraphEventWaitNodeGetEvent(...) cu2port_kept(hipGraphEventWaitNodeGetEvent(__VA_ARGS__))
#define hipGraphEventWaitNodeSetEvent(...) cu2port_kept(hipGraphEventWaitNodeSetEvent(__VA_ARGS__))
#define hipGraphExecChildGraphNodeSetParams(...) cu2port_kept(hipGraphExecChildGraphNodeSetParams(__VA_ARGS__))
#define hipGraphExecDestroy(...) cu2port_kept(hipGraphExecDestroy(__VA_ARGS__))
#define hipGraphExecEventRecordNodeSetEvent(...) cu2port_kept(hipGraphExecEventRecordNodeSetEvent(__VA_ARGS__))
#define hipGraphExecEventWaitNodeSetEvent(...) cu2port_kept(hipGraphExecEventWaitNodeSetEvent(__VA_ARGS__))
#define hipGraphExecExternalSemaphoresSignalNodeSetParams(...) cu2port_kept(hipGraphExecExternalSemaphoresSignalNodeSetParams(__VA_ARGS__))
#define hipGraphExecExternalSemaphoresWaitNodeSetParams(...) cu2port_kept(hipGraphExecExternalSemaphoresWaitNodeSetParams(__VA_ARGS__))
#define hipGraphExecGetFlags(...) cu2port_kept(hipGraphExecGetFlags(__VA_ARGS__))
#define hipGraphExecHostNodeSetParams(...) cu2port_kept(hipGraphExecHostNodeSetParams(__VA_ARGS__))
#define hipGraphExecKernelNodeSetParams(...) cu2port_kept(hipGraphExecKernelNodeSetParams(__VA_ARGS__))
#define hipGraphExecMemcpyNodeSetParams(...) cu2port_kept(hipGraphExecMemcpyNodeSetParams(__VA_ARGS__))
#define hipGraphExecMemcpyNodeSetParams1D(...) cu2port_kept(hipGraphExecMemcpyNodeSetParams1D(__VA_ARGS__))
#define hipGraphExecMemcpyNodeSetParamsFromSymbol(...) cu2port_kept(hipGraphExecMemcpyNodeSetParamsFromSymbol(__VA_ARGS__))
#define hipGraphExecMemcpyNodeSetParamsToSymbol(...) cu2port_kept(hipGraphExecMemcpyNodeSetParamsToSymbol(__VA_ARGS__))
#define hipGraphExecMemsetNodeSetParams(...) cu2port_kept(hipGraphExecMemsetNodeSetParams(__VA_ARGS__))
#define hipGraphExecNodeSetParams(...) cu2port_kept(hipGraphExecNodeSetParams(__VA_ARGS__))
#define hipGraphExecUpdate(...) cu2port_kept(hipGraphExecUpdate(__VA_ARGS__))
#define hipGraphExternalSemaphoresSignalNodeGetParams(...) cu2port_kept(hipGraphExternalSemaphoresSignalNodeGetParams(__VA_ARGS__))
#define hipGraphExternalSemaphoresSignalNodeSetParams(...) cu2port_kept(hipGraphExternalSemaphoresSignalNodeSetParams(__VA_ARGS__))
#define hipGraphExternalSemaphoresWaitNodeGetParams(...) cu2port_kept(hipGraphExternalSemaphoresWaitNodeGetParams(__VA_ARGS__))
#define hipGraphExternalSemaphoresWaitNodeSetParams(...) cu2port_kept(hipGraphExternalSemaphoresWaitNodeSetParams(__VA_ARGS__))
#define hipGraphGetEdges(...) cu2port_kept(hipGraphGetEdges(__VA_ARGS__))
#define hipGraphGetNodes(...) cu2port_kept(hipGraphGetNodes(__VA_ARGS__))
#define hipGraphGetRootNodes(...) cu2port_kept(hipGraphGetRootNodes(__VA_ARGS__))
#define hipGraphHostNodeGetParams(...) cu2port_kept(hipGraphHostNodeGetParams(__VA_ARGS__))
#define hipGraphHostNodeSetParams(...) cu2port_kept(hipGraphHostNodeSetParams(__VA_ARGS__))
#define hipGraphInstantiate(...) cu2port_kept(hipGraphInstantiate(__VA_ARGS__))
#define hipGraphInstantiateWithFlags(...) cu2port_kept(hipGraphInstantiateWithFlags(__VA_ARGS__))
#define hipGraphInstantiateWithParams(...) cu2port_kept(hipGraphInstantiateWithParams(__VA_ARGS__))
#define hipGraphKernelNodeCopyAttributes(...) cu2port_kept(hipGraphKernelNodeCopyAttributes(__VA_ARGS__))
#define hipGraphKernelNodeGetAttribute(...) cu2port_kept(hipGraphKernelNodeGetAttribute(__VA_ARGS__))
#define hipGraphKernelNodeGetParams(...) cu2port_kept(hipGraphKernelNodeGetParams(__VA_ARGS__))
#define hipGraphKernelNodeSetAttribute(...) cu2port_kept(hipGraphKernelNodeSetAttribute(__VA_ARGS__))
#define hipGraphKernelNodeSetParams(...) cu2port_kept(hipGraphKernelNodeSetParams(__VA_ARGS__))
#ifndef hipGraphLaunch
#define hipGraphLaunch(...) cu2port_kept(hipGraphLaunch(__VA_ARGS__))
#endif
#define hipGraphLaunch_spt(...) cu2port_kept(hipGraphLaunch_spt(__VA_ARGS__))
#define hipGraphMemAllocNodeGetParams(...) cu2port_kept(hipGraphMemAllocNodeGetParams(__VA_ARGS__))
#define hipGraphMemFreeNodeGetParams(...) cu2port_kept(hipGraphMemFreeNodeGetParams(__VA_ARGS__))
#define hipGraphMemcpyNodeGetParams(...) cu2port_kept(hipGraphMemcpyNodeGetParams(__VA_ARGS__))
#define hipGraphMemcpyNodeSetParams(...) cu2port_kept(hipGraphMemcpyNodeSetParams(__VA_ARGS__))
#define hipGraphMemcpyNodeSetParams1D(...) cu2port_kept(hipGraphMemcpyNodeSetParams1D(__VA_ARGS__))
#define hipGraphMemcpyNodeSetParamsFromSymbol(...) cu2port_kept(hipGraphMemcpyNodeSetParamsFromSymbol(__VA_ARGS__))
#define hipGraphMemcpyNodeSetParamsToSymbol(...) cu2port_kept(hipGraphMemcpyNodeSetParamsToSymbol(__VA_ARGS__))
#define hipGraphMemsetNodeGetParams(...) cu2port_kept(hipGraphMemsetNodeGetParams(__VA_ARGS__))
#define hipGraphMemsetNodeSetParams(...) cu2port_kept(hipGraphMemsetNodeSetParams(__VA_ARGS__))
#define hipGraphNodeFindInClone(...) cu2port_kept(hipGraphNodeFindInClone(__VA_ARGS__))
#define hipGraphNodeGetDependencies(...) cu2port_kept(hipGraphNodeGetDependencies(__VA_ARGS__))
#define hipGraphNodeGetDependentNodes(...) cu2port_kept(hipGraphNodeGetDependentNodes(__VA_ARGS__))
#define hipGraphNodeGetEnabled(...) cu2port_kept(hipGraphNodeGetEnabled(__VA_ARGS__))
#define hipGraphNodeGetType(...) cu2port_kept(hipGraphNodeGetType(__VA_ARGS__))
#define hipGraphNodeSetEnabled(...) cu2port_kept(hipGraphNodeSetEnabled(__VA_ARGS__))
#define hipGraphNodeSetParams(...) cu2port_kept(hipGraphNodeSetParams(__VA_ARGS__))
#define hipGraphReleaseUserObject(...) cu2port_kept(hipGraphReleaseUserObject(__VA_ARGS__))
#define hipGraphRemoveDependencies(...) cu2port_kept(hipGraphRemoveDependencies(__VA_ARGS__))
#define hipGraphRetainUserObject(...) cu2port_kept(hipGraphRetainUserObject(__VA_ARGS__))
#define hipGraphUpload(...) cu2port_kept(hipGraphUpload(__VA_ARGS__))
#define hipGraphicsMapResources(...) cu2port_kept(hipGraphicsMapResources(__VA_ARGS__))
#define hipGraphicsResourceGetMappedPointer(...) cu2port_kept(hipGraphicsResourceGetMappedPointer(__VA_ARGS__))
#define hipGraphicsSubResourceGetMappedArray(...) cu2port_kept(hipGraphicsSubResourceGetMappedArray(__VA_ARGS__))
#define hipGraphicsUnmapResources(...) cu2port_kept(hipGraphicsUnmapResources(__VA_ARGS__))
#define hipGraphicsUnregisterResource(...) cu2port_kept(hipGraphicsUnregisterResource(__VA_ARGS__))
#define hipHostFree(...) cu2port_kept(hipHostFree(__VA_ARGS__))
#define hipHostGetDevicePointer(...) cu2port_kept(hipHostGetDevicePointer(__VA_ARGS__))
#define hipHostGetFlags(...) cu2port_kept(hipHostGetFlags(__VA_ARGS__))
#define hipHostRegister(...) cu2port_kept(hipHostRegister(__VA_ARGS__))
#define hipHostUnregister(...) cu2port_kept(hipHostUnregister(__VA_ARGS__))
#define hipImportExternalMemory(...) cu2port_kept(hipImportExternalMemory(__VA_ARGS__))
#define hipImportExternalSemaphore(...) cu2port_kept(hipImportExternalSemaphore(__VA_ARGS__))
#define hipIpcCloseMemHandle(...) cu2port_kept(hipIpcCloseMemHandle(__VA_ARGS__))
#define hipIpcGetEventHandle(...) cu2port_kept(hipIpcGetEventHandle(__VA_ARGS__))
#define hipIpcGetMemHandle(...) cu2port_kept(hipIpcGetMemHandle(__VA_ARGS__))
#define hipIpcOpenEventHandle(...) cu2port_kept(hipIpcOpenEventHandle(__VA_ARGS__))
#define hipIpcOpenMemHandle(...) cu2port_kept(hipIpcOpenMemHandle(__VA_ARGS__))
#define hipLaunchByPtr(...) cu2port_kept(hipLaunchByPtr(__VA_ARGS__))
#ifndef hipLaunchCooperativeKernel
#define hipLaunchCooperativeKernel(...) cu2port_kept(hipLaunchCooperativeKernel(__VA_ARGS__))
#endif
#define hipLaunchCooperativeKernelMultiDevice(...) cu2port_kept(hipLaunchCooperativeKernelMultiDevice(__VA_ARGS__))
#define hipLaunchCooperativeKernel_spt(...) cu2port_kept(hipLaunchCooperativeKernel_spt(__VA_ARGS__))
#ifndef hipLaunchHostFunc
#define hipLaunchHostFunc(...) cu2port_kept(hipLaunchHostFunc(__VA_ARGS__))
#endif
#define hipLaunchHostFunc_spt(...) cu2port_kept(hipLaunchHostFunc_spt(__VA_ARGS__))
#ifndef hipLaunchKernel
#define hipLaunchKernel(...) cu2port_kept(hipLaunchKernel(__VA_ARGS__))
#endif
#define hipLaunchKernel_spt(...) cu2port_kept(hipLaunchKernel_spt(__VA_ARGS__))
#define hipMalloc(...) cu2port_kept(hipMalloc(__VA_ARGS__))
#define hipMalloc3D(...) cu2port_kept(hipMalloc3D(__VA_ARGS__))
#define hipMalloc3DArray(...) cu2port_kept(hipMalloc3DArray(__VA_ARGS__))
#define hipMallocArray(...) cu2port_kept(hipMallocArray(__VA_ARGS__))
#define hipMallocAsync(...) cu2port_kept(hipMallocAsync(__VA_ARGS__))
#define hipMallocFromPoolAsync(...) cu2port_kept(hipMallocFromPoolAsync(__VA_ARGS__))
#define hipMallocMipmappedArray(...) cu2port_kept(hipMallocMipmappedArray(__VA_ARGS__))
#define hipMallocPitch(...) cu2port_kept(hipMallocPitch(__VA_ARGS__))
#define hipMemAdvise(...) cu2port_kept(hipMemAdvise(__VA_ARGS__))
#define hipMemGetInfo(...) cu2port_kept(hipMemGetInfo(__VA_ARGS__))
#define hipMemPoolCreate(...) cu2port_kept(hipMemPoolCreate(__VA_ARGS__))
#define hipMemPoolDestroy(...) cu2port_kept(hipMemPoolDestroy(__VA_ARGS__))
#define hipMemPoolExportPointer(...) cu2port_kept(hipMemPoolExportPointer(__VA_ARGS__))
#define hipMemPoolExportToShareableHandle(...) cu2port_kept(hipMemPoolExportToShareableHandle(__VA_ARGS__))
#define hipMemPoolGetAccess(...) cu2port_kept(hipMemPoolGetAccess(__VA_ARGS__))
#define hipMemPoolGetAttribute(...) cu2port_kept(hipMemPoolGetAttribute(__VA_ARGS__))
#define hipMemPoolImportFromShareableHandle(...) cu2port_kept(hipMemPoolImportFromShareableHandle(__VA_ARGS__))
#define hipMemPoolImportPointer(...) cu2port_kept(hipMemPoolImportPointer(__VA_ARGS__))
#define hipMemPoolSetAccess(...) cu2port_kept(hipMemPoolSetAccess(__VA_ARGS__))
#define hipMemPoolSetAttribute(...) cu2port_kept(hipMemPoolSetAttribute(__VA_ARGS__))
#define hipMemPoolTrimTo(...) cu2port_kept(hipMemPoolTrimTo(__VA_ARGS__))
#define hipMemPrefetchAsync(...) cu2port_kept(hipMemPrefetchAsync(__VA_ARGS__))
#define hipMemRangeGetAttribute(...) cu2port_kept(hipMemRangeGetAttribute(__VA_ARGS__))
#define hipMemRangeGetAttributes(...) cu2port_kept(hipMemRangeGetAttributes(__VA_ARGS__))
#ifndef hipMemcpy
#define hipMemcpy(...) cu2port_kept(hipMemcpy(__VA_ARGS__))
#endif
#ifndef hipMemcpy2D
#define hipMemcpy2D(...) cu2port_kept(hipMemcpy2D(__VA_ARGS__))
#endif
#define hipMemcpy2DArrayToArray(...) cu2port_kept(hipMemcpy2DArrayToArray(__VA_ARGS__))
#ifndef hipMemcpy2DAsync
#define hipMemcpy2DAsync(...) cu2port_kept(hipMemcpy2DAsync(__VA_ARGS__))
#endif
#define hipMemcpy2DAsync_spt(...) cu2port_kept(hipMemcpy2DAsync_spt(__VA_ARGS__))
#ifndef hipMemcpy2DFromArray
#define hipMemcpy2DFromArray(...) cu2port_kept(hipMemcpy2DFromArray(__VA_ARGS__))
#endif
#ifndef hipMemcpy2DFromArrayAsync
#define hipMemcpy2DFromArrayAsync(...) cu2port_kept(hipMemcpy2DFromArrayAsync(__VA_ARGS__))
#endif
#define hipMemcpy2DFromArrayAsync_spt(...) cu2port_kept(hipMemcpy2DFromArrayAsync_spt(__VA_ARGS__))
#define hipMemcpy2DFromArray_spt(...) cu2port_kept(hipMemcpy2DFromArray_spt(__VA_ARGS__))
#ifndef hipMemcpy2DToArray
#define hipMemcpy2DToArray(...) cu2port_kept(hipMemcpy2DToArray(__VA_ARGS__))
#endif
#ifndef hipMemcpy2DToArrayAsync
#define hipMemcpy2DToArrayAsync(...) cu2port_kept(hipMemcpy2DToArrayAsync(__VA_ARGS__))
#endif
#define hipMemcpy2DToArrayAsync_spt(...) cu2port_kept(hipMemcpy2DToArrayAsync_spt(__VA_ARGS__))
#define hipMemcpy2DToArray_spt(...) cu2port_kept(hipMemcpy2DToArray_spt(__VA_ARGS__))
#define hipMemcpy2D_spt(...) cu2port_kept(hipMemcpy2D_spt(__VA_ARGS__))
#ifndef hipMemcpy3D
#define hipMemcpy3D(...) cu2port_kept(hipMemcpy3D(__VA_ARGS__))
#endif
#ifndef hipMemcpy3DAsync
#define hipMemcpy3DAsync(...) cu2port_kept(hipMemcpy3DAsync(__VA_ARGS__))
#endif
#define hipMemcpy3DAsync_spt(...) cu2port_kept(hipMemcpy3DAsync_spt(__VA_ARGS__))
#define hipMemcpy3D_spt(...) cu2port_kept(hipMemcpy3D_spt(__VA_ARGS__))
#ifndef hipMemcpyAsync
#define hipMemcpyAsync(...) cu2port_kept(hipMemcpyAsync(__VA_ARGS__))
#endif
#define hipMemcpyAsync_spt(...) cu2port_kept(hipMemcpyAsync_spt(__VA_ARGS__))
#ifndef hipMemcpyFromArray
#define hipMemcpyFromArray(...) cu2port_kept(hipMemcpyFromArray(__VA_ARGS__))
#endif
#define hipMemcpyFromArray_spt(...) cu2port_kept(hipMemcpyFromArray_spt(__VA_ARGS__))
#ifndef hipMemcpyFromSymbol
#define hipMemcpyFromSymbol(...) cu2port_kept(hipMemcpyFromSymbol(__VA_ARGS__))
#endif
#ifndef hipMemcpyFromSymbolAsync
#define hipMemcpyFromSymbolAsync(...) cu2port_kept(hipMemcpyFromSymbolAsync(__VA_ARGS__))
#endif
#define hipMemcpyFromSymbolAsync_spt(...) cu2port_kept(hipMemcpyFromSymbolAsync_spt(__VA_ARGS__))
#define hipMemcpyFromSymbol_spt(...) cu2port_kept(hipMemcpyFromSymbol_spt(__VA_ARGS__))
#define hipMemcpyPeer(...) cu2port_kept(hipMemcpyPeer(__VA_ARGS__))
#define hipMemcpyPeerAsync(...) cu2port_kept(hipMemcpyPeerAsync(__VA_ARGS__))
#define hipMemcpyToArray(...) cu2port_kept(hipMemcpyToArray(__VA_ARGS__))
#ifndef hipMemcpyToSymbol
#define hipMemcpyToSymbol(...) cu2port_kept(hipMemcpyToSymbol(__VA_ARGS__))
#endif
#ifndef hipMemcpyToSymbolAsync
#define hipMemcpyToSymbolAsync(...) cu2port_kept(hipMemcpyToSymbolAsync(__VA_ARGS__))
#endif
#define hipMemcpyToSymbolAsync_spt(...) cu2port_kept(hipMemcpyToSymbolAsync_spt(__VA_ARGS__))
#define hipMemcpyToSymbol_spt(...) cu2port_kept(hipMemcpyToSymbol_spt(__VA_ARGS__))
#define hipMemcpy_spt(...) cu2port_kept(hipMemcpy_spt(__VA_ARGS__))
#ifndef hipMemset
#define hipMemset(...) cu2port_kept(hipMemset(__VA_ARGS__))
#endif
#ifndef hipMemset2D
#define hipMemset2D(...) cu2port_kept(hipMemset2D(__VA_ARGS__))
#endif
#ifndef hipMemset2DAsync
#define hipMemset2DAsync(...) cu2port_kept(hipMemset2DAsync(__VA_ARGS__))
#endif
#define hipMemset2DAsync_spt(...) cu2port_kept(hipMemset2DAsync_spt(__VA_ARGS__))
#define hipMemset2D_spt(...) cu2port_kept(hipMemset2D_spt(__VA_ARGS__))
#ifndef hipMemset3D
#define hipMemset3D(...) cu2port_kept(hipMemset3D(__VA_ARGS__))
#endif
#ifndef hipMemset3DAsync
#define hipMemset3DAsync(...) cu2port_kept(hipMemset3DAsync(__VA_ARGS__))
#endif
#define hipMemset3DAsync_spt(...) cu2port_kept(hipMemset3DAsync_spt(__VA_ARGS__))
#define hipMemset3D_spt(...) cu2port_kept(hipMemset3D_spt(__VA_ARGS__))
#ifndef hipMemsetAsync
#define hipMemsetAsync(...) cu2port_kept(hipMemsetAsync(__VA_ARGS__))
#endif
#define hipMemsetAsync_spt(...) cu2port_kept(hipMemsetAsync_spt(__VA_ARGS__))
#define hipMemset_spt(...) cu2port_kept(hipMemset_spt(__VA_ARGS__))
#define hipOccupancyMaxActiveBlocksPerMultiprocessor(...) cu2port_kept(hipOccupancyMaxActiveBlocksPerMultiprocessor(__VA_ARGS__))
#define hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(...) cu2port_kept(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(__VA_ARGS__))
#define hipOccupancyMaxPotentialBlockSize(...) cu2port_kept(hipOccupancyMaxPotentialBlockSize(__VA_ARGS__))
#ifndef hipPointerGetAttributes
#define hipPointerGetAttributes(...) cu2port_kept(hipPointerGetAttributes(__VA_ARGS__))
#endif
#define hipProfilerStart(...) cu2port_kept(hipProfilerStart(__VA_ARGS__))
#define hipProfilerStop(...) cu2port_kept(hipProfilerStop(__VA_ARGS__))
#define hipRuntimeGetVersion(...) cu2port_kept(hipRuntimeGetVersion(__VA_ARGS__))
#define hipSetDevice(...) cu2port_kept(hipSetDevice(__VA_ARGS__))
#define hipSetDeviceFlags(...) cu2port_kept(hipSetDeviceFlags(__VA_ARGS__))
#define hipSetValidDevices(...) cu2port_kept(hipSetValidDevices(__VA_ARGS__))
#define hipSetupArgument(...) cu2port_kept(hipSetupArgument(__VA_ARGS__))
#define hipSignalExternalSemaphoresAsync(...) cu2port_kept(hipSignalExternalSemaphoresAsync(__VA_ARGS__))
#ifndef hipStreamAddCallback
#define hipStreamAddCallback(...) cu2port_kept(hipStreamAddCallback(__VA_ARGS__))
#endif
#define hipStreamAddCallback_spt(...) cu2port_kept(hipStreamAddCallback_spt(__VA_ARGS__))
#define hipStreamAttachMemAsync(...) cu2port_kept(hipStreamAttachMemAsync(__VA_ARGS__))
#ifndef hipStreamBeginCapture
#define hipStreamBeginCapture(...) cu2port_kept(hipStreamBeginCapture(__VA_ARGS__))
#endif
#define hipStreamBeginCaptureToGraph(...) cu2port_kept(hipStreamBeginCaptureToGraph(__VA_ARGS__))
#define hipStreamBeginCapture_spt(...) cu2port_kept(hipStreamBeginCapture_spt(__VA_ARGS__))
#define hipStreamCreate(...) cu2port_kept(hipStreamCreate(__VA_ARGS__))
#define hipStreamCreateWithFlags(...) cu2port_kept(hipStreamCreateWithFlags(__VA_ARGS__))
#define hipStreamCreateWithPriority(...) cu2port_kept(hipStreamCreateWithPriority(__VA_ARGS__))
#define hipStreamDestroy(...) cu2port_kept(hipStreamDestroy(__VA_ARGS__))
#ifndef hipStreamEndCapture
#define hipStreamEndCapture(...) cu2port_kept(hipStreamEndCapture(__VA_ARGS__))
#endif
#define hipStreamEndCapture_spt(...) cu2port_kept(hipStreamEndCapture_spt(__VA_ARGS__))
#ifndef hipStreamGetCaptureInfo
#define hipStreamGetCaptureInfo(...) cu2port_kept(hipStreamGetCaptureInfo(__VA_ARGS__))
#endif
#define hipStreamGetCaptureInfo_spt(...) cu2port_kept(hipStreamGetCaptureInfo_spt(__VA_ARGS__))
#define hipStreamGetDevice(...) cu2port_kept(hipStreamGetDevice(__VA_ARGS__))
#ifndef hipStreamGetFlags
#define hipStreamGetFlags(...) cu2port_kept(hipStreamGetFlags(__VA_ARGS__))
#endif
#define hipStreamGetFlags_spt(...) cu2port_kept(hipStreamGetFlags_spt(__VA_ARGS__))
#ifndef hipStreamGetPriority
#define hipStreamGetPriority(...) cu2port_kept(hipStreamGetPriority(__VA_ARGS__))
#endif
#define hipStreamGetPriority_spt(...) cu2port_kept(hipStreamGetPriority_spt(__VA_ARGS__))
#ifndef hipStreamIsCapturing
#define hipStreamIsCapturing(...) cu2port_kept(hipStreamIsCapturing(__VA_ARGS__))
#endif
#define hipStreamIsCapturing_spt(...) cu2port_kept(hipStreamIsCapturing_spt(__VA_ARGS__))
#ifndef hipStreamQuery
#define hipStreamQuery(...) cu2port_kept(hipStreamQuery(__VA_ARGS__))
#endif
#define hipStreamQuery_spt(...) cu2port_kept(hipStreamQuery_spt(__VA_ARGS__))
#ifndef hipStreamSynchronize
#define hipStreamSynchronize(...) cu2port_kept(hipStreamSynchronize(__VA_ARGS__))
#endif
#define hipStreamSynchronize_spt(...) cu2port_kept(hipStreamSynchronize_spt(__VA_ARGS__))
#define hipStreamUpdateCaptureDependencies(...) cu2port_kept(hipStreamUpdateCaptureDependencies(__VA_ARGS__))
#ifndef hipStreamWaitEvent
#define hipStreamWaitEvent(...) cu2port_kept(hipStreamWaitEvent(__VA_ARGS__))
#endif
#define hipStreamWaitEvent_spt(...) cu2port_kept(hipStreamWaitEvent_spt(__VA_ARGS__))
#define hipThreadExchangeStreamCaptureMode(...) cu2port_kept(hipThreadExchangeStreamCaptureMode(__VA_ARGS__))
#define hipUnbindTexture(...) cu2port_kept(hipUnbindTexture(__VA_ARGS__))
#define hipUserObjectCreate(...) cu2port_kept(hipUserObjectCreate(__VA_ARGS__))
#define hipUserObjectRelease(...) cu2port_kept(hipUserObjectRelease(__VA_ARGS__))
#define hipUserObjectRetain(...) cu2port_kept(hipUserObjectRetain(__VA_ARGS__))
#define hipWaitExternalSemaphoresAsync(...) cu2port_kept(hipWaitExternalSemaphoresAsync(__VA_ARGS__))
