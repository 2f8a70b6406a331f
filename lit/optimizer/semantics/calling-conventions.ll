; Only a pixel shader has helper lanes. Under a graphics driver one may call any other function.
; RUN: %expect -mcpu=gfx1030 -mtriple=amdgcn-amd-amdpal --check-prefixes=CHECK,GRAPHICS --implicit-check-not=live
; RUN: %expect -mcpu=gfx1030 -mtriple=amdgcn-mesa-mesa3d --check-prefixes=CHECK,GRAPHICS --implicit-check-not=live
; RUN: %expect -mcpu=gfx1030 -mtriple=amdgcn-amd-amdhsa --check-prefixes=CHECK,COMPUTE --implicit-check-not=live

@counter = addrspace(1) global i32 0

; FOR convention IN amdgpu_kernel spir_kernel amdgpu_cs amdgpu_vs amdgpu_gs amdgpu_hs amdgpu_ls amdgpu_es
; CHECK-LABEL: @$convention: Count.
define $convention void @$convention() {
  atomicrmw add ptr addrspace(1) @counter, i32 1 monotonic
  ret void
}
; END

; FOR convention IN ccc fastcc
; GRAPHICS-LABEL: @$convention: HelperLanes.
; COMPUTE-LABEL:  @$convention: Count.
define $convention void @$convention() {
  atomicrmw add ptr addrspace(1) @counter, i32 1 monotonic
  ret void
}
; END

; CHECK-LABEL: @graphics_callee: HelperLanes.
define amdgpu_gfx void @graphics_callee() {
  atomicrmw add ptr addrspace(1) @counter, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @pixel_shader: Count.
; CHECK:       @llvm.amdgcn.live.mask()
define amdgpu_ps void @pixel_shader() {
  atomicrmw add ptr addrspace(1) @counter, i32 1 monotonic
  ret void
}
