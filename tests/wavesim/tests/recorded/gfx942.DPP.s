	.amdgcn_target "amdgcn-amd-amdhsa--gfx942"
	.text
global_add_i64:
	s_load_dwordx8 s[4:11], s[0:1], 0x0
	v_lshl_add_u32 v0, s2, 7, v0
	v_ashrrev_i32_e32 v1, 31, v0
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v18, s8
	v_mov_b32_e32 v19, s9
	v_lshl_add_u64 v[18:19], v[0:1], 2, v[18:19]
	global_load_dword v18, v[18:19], off
	s_waitcnt vmcnt(0)
	v_cmp_ne_u32_e32 vcc, 0, v18
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB1_4
	v_mov_b32_e32 v18, s6
	v_mov_b32_e32 v19, s7
	v_lshl_add_u64 v[18:19], v[0:1], 3, v[18:19]
	global_load_dwordx2 v[18:19], v[18:19], off
	v_mov_b32_e32 v20, 0
	v_mbcnt_lo_u32_b32 v21, exec_lo, 0
	s_or_saveexec_b64 s[0:1], -1
	v_mov_b32_e32 v3, 0
	v_mov_b32_e32 v2, 0
	v_mov_b32_e32 v5, 0
	v_mov_b32_e32 v4, 0
	v_mov_b32_e32 v7, 0
	v_mov_b32_e32 v6, 0
	v_mov_b32_e32 v9, 0
	v_mov_b32_e32 v8, 0
	v_mov_b32_e32 v11, 0
	v_mov_b32_e32 v10, 0
	v_mov_b32_e32 v13, 0
	v_mov_b32_e32 v12, 0
	v_mov_b32_e32 v15, 0
	v_mov_b32_e32 v14, 0
	s_mov_b64 exec, s[0:1]
	v_mbcnt_hi_u32_b32 v21, exec_hi, v21
	s_or_saveexec_b64 s[0:1], -1
	s_waitcnt vmcnt(0)
	v_cndmask_b32_e64 v17, 0, v19, s[0:1]
	v_cndmask_b32_e64 v16, 0, v18, s[0:1]
	s_nop 0
	v_mov_b32_dpp v3, v17 row_shr:1 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v2, v16 row_shr:1 row_mask:0xf bank_mask:0xf
	v_lshl_add_u64 v[2:3], v[16:17], 0, v[2:3]
	s_nop 1
	v_mov_b32_dpp v5, v3 row_shr:2 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v4, v2 row_shr:2 row_mask:0xf bank_mask:0xf
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[4:5]
	s_nop 1
	v_mov_b32_dpp v7, v3 row_shr:4 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v6, v2 row_shr:4 row_mask:0xf bank_mask:0xf
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[6:7]
	s_nop 1
	v_mov_b32_dpp v9, v3 row_shr:8 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v8, v2 row_shr:8 row_mask:0xf bank_mask:0xf
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[8:9]
	s_nop 1
	v_mov_b32_dpp v11, v3 row_bcast:15 row_mask:0xa bank_mask:0xf
	v_mov_b32_dpp v10, v2 row_bcast:15 row_mask:0xa bank_mask:0xf
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[10:11]
	s_nop 1
	v_mov_b32_dpp v13, v3 row_bcast:31 row_mask:0xc bank_mask:0xf
	v_mov_b32_dpp v12, v2 row_bcast:31 row_mask:0xc bank_mask:0xf
	v_lshl_add_u64 v[2:3], v[2:3], 0, v[12:13]
	s_nop 0
	v_readlane_b32 s3, v3, 63
	v_readlane_b32 s2, v2, 63
	v_mov_b32_dpp v15, v3 wave_shr:1 row_mask:0xf bank_mask:0xf
	v_mov_b32_dpp v14, v2 wave_shr:1 row_mask:0xf bank_mask:0xf
	s_mov_b64 exec, s[0:1]
	v_cmp_eq_u32_e32 vcc, 0, v21
	s_and_saveexec_b64 s[0:1], vcc
	s_cbranch_execz .LBB1_3
	v_mov_b64_e32 v[18:19], s[2:3]
	global_atomic_add_x2 v[18:19], v20, v[18:19], s[4:5] sc0
.LBB1_3:
	s_or_b64 exec, exec, s[0:1]
	v_mov_b32_e32 v20, s10
	v_mov_b32_e32 v21, s11
	s_waitcnt vmcnt(0)
	v_readfirstlane_b32 s1, v19
	v_readfirstlane_b32 s0, v18
	v_mov_b64_e32 v[18:19], v[14:15]
	v_lshl_add_u64 v[0:1], v[0:1], 3, v[20:21]
	v_lshl_add_u64 v[18:19], s[0:1], 0, v[18:19]
	global_store_dwordx2 v[0:1], v[18:19], off
.LBB1_4:
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel global_add_i64
		.amdhsa_group_segment_fixed_size 0
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 32
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 22
		.amdhsa_next_free_sgpr 12
		.amdhsa_accum_offset 24
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
	.end_amdhsa_kernel
	.text
lds_fmax_float:
	s_load_dwordx8 s[4:11], s[0:1], 0x0
	s_ashr_i32 s3, s2, 31
	s_lshl_b64 s[0:1], s[2:3], 2
	v_lshl_add_u32 v10, s2, 7, v0
	v_ashrrev_i32_e32 v11, 31, v10
	s_waitcnt lgkmcnt(0)
	s_add_u32 s0, s4, s0
	s_addc_u32 s1, s5, s1
	s_load_dword s3, s[0:1], 0x0
	v_mov_b32_e32 v12, s8
	v_mov_b32_e32 v13, s9
	v_mov_b32_e32 v9, 0
	v_lshl_add_u64 v[12:13], v[10:11], 2, v[12:13]
	s_waitcnt lgkmcnt(0)
	v_mov_b32_e32 v0, s3
	ds_write_b32 v9, v0
	s_waitcnt lgkmcnt(0)
	s_barrier
	global_load_dword v0, v[12:13], off
	s_waitcnt vmcnt(0)
	v_cmp_ne_u32_e32 vcc, 0, v0
	s_and_saveexec_b64 s[2:3], vcc
	s_cbranch_execz .LBB9_4
	v_mov_b32_e32 v12, s6
	v_mov_b32_e32 v13, s7
	v_lshl_add_u64 v[12:13], v[10:11], 2, v[12:13]
	global_load_dword v0, v[12:13], off
	v_mbcnt_lo_u32_b32 v9, exec_lo, 0
	s_or_saveexec_b64 s[4:5], -1
	v_mov_b32_e32 v1, 0x7fc00000
	v_mov_b32_e32 v2, 0x7fc00000
	v_mov_b32_e32 v3, 0x7fc00000
	v_mov_b32_e32 v4, 0x7fc00000
	v_mov_b32_e32 v5, 0x7fc00000
	v_mov_b32_e32 v6, 0x7fc00000
	v_mov_b32_e32 v7, 0x7fc00000
	s_mov_b64 exec, s[4:5]
	v_mbcnt_hi_u32_b32 v9, exec_hi, v9
	s_or_saveexec_b64 s[4:5], -1
	s_waitcnt vmcnt(0)
	v_cndmask_b32_e64 v8, v1, v0, s[4:5]
	s_nop 1
	v_mov_b32_dpp v2, v8 row_shr:1 row_mask:0xf bank_mask:0xf
	v_max_f32_e32 v8, v8, v8
	v_max_f32_e32 v2, v2, v2
	v_max_f32_e32 v2, v8, v2
	s_nop 1
	v_mov_b32_dpp v3, v2 row_shr:2 row_mask:0xf bank_mask:0xf
	v_max_f32_e32 v3, v3, v3
	v_max_f32_e32 v2, v2, v3
	s_nop 1
	v_mov_b32_dpp v4, v2 row_shr:4 row_mask:0xf bank_mask:0xf
	v_max_f32_e32 v3, v4, v4
	v_max_f32_e32 v2, v2, v3
	s_nop 1
	v_mov_b32_dpp v5, v2 row_shr:8 row_mask:0xf bank_mask:0xf
	v_max_f32_e32 v3, v5, v5
	v_max_f32_e32 v2, v2, v3
	s_nop 1
	v_mov_b32_dpp v6, v2 row_bcast:15 row_mask:0xa bank_mask:0xf
	v_max_f32_e32 v3, v6, v6
	v_max_f32_e32 v2, v2, v3
	s_nop 1
	v_mov_b32_dpp v7, v2 row_bcast:31 row_mask:0xc bank_mask:0xf
	v_max_f32_e32 v3, v7, v7
	v_max_f32_e32 v2, v2, v3
	s_nop 0
	v_readlane_b32 s6, v2, 63
	v_mov_b32_dpp v1, v2 wave_shr:1 row_mask:0xf bank_mask:0xf
	s_mov_b64 exec, s[4:5]
	v_cmp_eq_u32_e32 vcc, 0, v9
	s_and_saveexec_b64 s[4:5], vcc
	v_mov_b32_e32 v0, 0
	v_mov_b32_e32 v9, s6
	ds_max_rtn_f32 v0, v0, v9
	s_or_b64 exec, exec, s[4:5]
	s_waitcnt lgkmcnt(0)
	v_readfirstlane_b32 s4, v0
	v_mov_b32_e32 v0, v1
	v_max_f32_e32 v0, v0, v0
	v_max_f32_e64 v9, s4, s4
	v_mov_b32_e32 v12, s10
	v_mov_b32_e32 v13, s11
	v_max_f32_e32 v0, v9, v0
	v_mov_b32_e32 v9, s4
	v_cndmask_b32_e32 v0, v0, v9, vcc
	v_lshl_add_u64 v[10:11], v[10:11], 2, v[12:13]
	global_store_dword v[10:11], v0, off
.LBB9_4:
	s_or_b64 exec, exec, s[2:3]
	v_mov_b32_e32 v0, 0
	s_barrier
	ds_read_b32 v9, v0
	s_waitcnt lgkmcnt(0)
	global_store_dword v0, v9, s[0:1]
	s_endpgm
	.section	.rodata,"a",@progbits
	.p2align	6, 0x0
	.amdhsa_kernel lds_fmax_float
		.amdhsa_group_segment_fixed_size 4
		.amdhsa_private_segment_fixed_size 0
		.amdhsa_kernarg_size 32
		.amdhsa_user_sgpr_count 2
		.amdhsa_user_sgpr_dispatch_ptr 0
		.amdhsa_user_sgpr_queue_ptr 0
		.amdhsa_user_sgpr_kernarg_segment_ptr 1
		.amdhsa_user_sgpr_dispatch_id 0
		.amdhsa_user_sgpr_kernarg_preload_length 0
		.amdhsa_user_sgpr_kernarg_preload_offset 0
		.amdhsa_user_sgpr_private_segment_size 0
		.amdhsa_uses_dynamic_stack 0
		.amdhsa_enable_private_segment 0
		.amdhsa_system_sgpr_workgroup_id_x 1
		.amdhsa_system_sgpr_workgroup_id_y 0
		.amdhsa_system_sgpr_workgroup_id_z 0
		.amdhsa_system_sgpr_workgroup_info 0
		.amdhsa_system_vgpr_workitem_id 0
		.amdhsa_next_free_vgpr 14
		.amdhsa_next_free_sgpr 12
		.amdhsa_accum_offset 16
		.amdhsa_reserve_vcc 1
		.amdhsa_float_round_mode_32 0
		.amdhsa_float_round_mode_16_64 0
		.amdhsa_float_denorm_mode_32 3
		.amdhsa_float_denorm_mode_16_64 3
		.amdhsa_dx10_clamp 1
		.amdhsa_ieee_mode 1
		.amdhsa_fp16_overflow 0
		.amdhsa_tg_split 0
	.end_amdhsa_kernel
