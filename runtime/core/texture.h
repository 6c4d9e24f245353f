// Texture and surface objects, and the references that are bound to them.
#ifndef CU2PORT_CORE_TEXTURE_H
#define CU2PORT_CORE_TEXTURE_H

#include "state.h"

cudaError_t cu2port_texture_create(cudaTextureObject_t *object, const struct cudaResourceDesc *resource,
                                   const struct cudaTextureDesc *sampling);
// Waits for the devices, and so lets the lock go.
cudaError_t cu2port_texture_destroy(cudaTextureObject_t object);

// For a reset of the device.
void cu2port_references_reset(const Device *device);
void cu2port_textures_reset(const Device *device);

// Programs may change a reference's modes after they bind it, up to the launch. May let the lock go.
cudaError_t cu2port_references_refresh(void);

#endif
