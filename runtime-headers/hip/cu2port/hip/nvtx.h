// NVTX's marks and ranges go to ROCTX, where its library is found when the program runs. Like NVTX 3, this
// needs no library to link. ROCTX has no domains, colours, payloads or names.
#ifndef CU2PORT_HIP_NVTX_H
#define CU2PORT_HIP_NVTX_H

// clang-format off
#include "borrow_begin.h"
#include CU2PORT_BORROWED(nvtx3/nvToolsExt.h)
#include "borrow_end.h"
// clang-format on

#include <dlfcn.h>
#include <stdio.h>

// A profiler may have loaded its own ROCTX already.
static inline void *cu2port_roctx(const char *name) {
    static void *library;
    static int is_sought;
    if (!__atomic_load_n(&is_sought, __ATOMIC_ACQUIRE)) {
        void *found = dlopen(NULL, RTLD_LAZY);
        if (!found || !dlsym(found, "roctxMarkA"))
            found = dlopen("libroctx64.so.4", RTLD_LAZY);
        __atomic_store_n(&library, found, __ATOMIC_RELAXED);
        __atomic_store_n(&is_sought, 1, __ATOMIC_RELEASE);
    }
    void *known = __atomic_load_n(&library, __ATOMIC_RELAXED);
    return known ? dlsym(known, name) : NULL;
}

typedef struct {
    char text[256];
} cu2port_nvtx_text;

static inline const char *cu2port_nvtx_narrow(const wchar_t *message, cu2port_nvtx_text *room) {
    return snprintf(room->text, sizeof room->text, "%ls", message) < 0 ? "" : room->text;
}

static inline const char *cu2port_nvtx_message(const nvtxEventAttributes_t *event, cu2port_nvtx_text *room) {
    switch (event ? event->messageType : (int)NVTX_MESSAGE_UNKNOWN) {
    case NVTX_MESSAGE_TYPE_ASCII:
        return event->message.ascii;
    case NVTX_MESSAGE_TYPE_UNICODE:
        return cu2port_nvtx_narrow(event->message.unicode, room);
    case NVTX_MESSAGE_TYPE_REGISTERED:
        return (const char *)event->message.registered;
    default:
        return "";
    }
}

// `give` is `return`, where there is a result.
#define CU2PORT_HIP_ANNOTATION(Result, name, give, untraced)                                                 \
    static inline Result cu2port_nvtx##name##A(const char *message) {                                        \
        Result (*traced)(const char *) = (Result(*)(const char *))cu2port_roctx("roctx" #name "A");          \
        give traced ? traced(message ? message : "") : (Result)(untraced);                                   \
    }                                                                                                        \
    static inline Result cu2port_nvtx##name##W(const wchar_t *message) {                                     \
        cu2port_nvtx_text room;                                                                              \
        give cu2port_nvtx##name##A(cu2port_nvtx_narrow(message, &room));                                     \
    }                                                                                                        \
    static inline Result cu2port_nvtx##name##Ex(const nvtxEventAttributes_t *event) {                        \
        cu2port_nvtx_text room;                                                                              \
        give cu2port_nvtx##name##A(cu2port_nvtx_message(event, &room));                                      \
    }

CU2PORT_HIP_ANNOTATION(void, Mark, , 0)
CU2PORT_HIP_ANNOTATION(int, RangePush, return, NVTX_NO_PUSH_POP_TRACKING)
CU2PORT_HIP_ANNOTATION(nvtxRangeId_t, RangeStart, return, 0)

#undef CU2PORT_HIP_ANNOTATION

static inline int cu2port_nvtxRangePop(void) {
    int (*traced)(void) = (int (*)(void))cu2port_roctx("roctxRangePop");
    return traced ? traced() : NVTX_NO_PUSH_POP_TRACKING;
}

static inline void cu2port_nvtxRangeEnd(nvtxRangeId_t range) {
    void (*traced)(nvtxRangeId_t) = (void (*)(nvtxRangeId_t))cu2port_roctx("roctxRangeStop");
    if (traced)
        traced(range);
}

#define nvtxMarkA cu2port_nvtxMarkA
#define nvtxMarkW cu2port_nvtxMarkW
#define nvtxMarkEx cu2port_nvtxMarkEx
#define nvtxRangePushA cu2port_nvtxRangePushA
#define nvtxRangePushW cu2port_nvtxRangePushW
#define nvtxRangePushEx cu2port_nvtxRangePushEx
#define nvtxRangePop cu2port_nvtxRangePop
#define nvtxRangeStartA cu2port_nvtxRangeStartA
#define nvtxRangeStartW cu2port_nvtxRangeStartW
#define nvtxRangeStartEx cu2port_nvtxRangeStartEx
#define nvtxRangeEnd cu2port_nvtxRangeEnd
#define nvtxDomainMarkEx(domain, event) ((void)(domain), nvtxMarkEx(event))
#define nvtxDomainRangePushEx(domain, event) ((void)(domain), nvtxRangePushEx(event))
#define nvtxDomainRangePop(domain) ((void)(domain), nvtxRangePop())
#define nvtxDomainRangeStartEx(domain, event) ((void)(domain), nvtxRangeStartEx(event))
#define nvtxDomainRangeEnd(domain, range) ((void)(domain), nvtxRangeEnd(range))
#define nvtxDomainRegisterStringA(domain, text) ((void)(domain), (nvtxStringHandle_t)__builtin_strdup(text))
#define nvtxNameCudaDeviceA(device, name) ((void)(device), (void)(name))
#define nvtxNameCudaStreamA nvtxNameCudaDeviceA
#define nvtxNameCudaEventA nvtxNameCudaDeviceA

#endif
