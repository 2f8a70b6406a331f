; The workgroup's shape bounds the lanes, and says how many of them have x = 0.
; RUN: %expect -mcpu=gfx942

; FOR name     | outcome | shape
;     limit    | OneLane | "amdgpu-flat-work-group-size"="1,1"
;     required | OneLane | !reqd_work_group_size !{i32 1, i32 1, i32 1}
;     up_to_64 | Count   | "amdgpu-flat-work-group-size"="1,64"
;     column   | Count   | !reqd_work_group_size !{i32 1, i32 64, i32 1}
; CHECK-LABEL: @$name: $outcome.
define amdgpu_kernel void @$name(ptr addrspace(1) %p) $shape {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
; END

; FOR width | outcome
;     64    | OneLane
;     4     | Count
; CHECK-LABEL: @first_of_$width: $outcome.
define amdgpu_kernel void @first_of_$width(ptr addrspace(1) %p) !reqd_work_group_size !{i32 $width, i32 16, i32 1} {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %x, 0
  br i1 %first, label %then, label %done
then:
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  br label %done
done:
  ret void
}
; END
