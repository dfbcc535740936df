#include "textflag.h"

// Each loop takes a block of four words at a time. AX counts the words, up to the length in CX.

// func intersectAVX2(into []uint64, x, y *uint64) (isEmpty bool)
TEXT ·intersectAVX2(SB), NOSPLIT, $0-41
	MOVQ  into_base+0(FP), DI
	MOVQ  into_len+8(FP), CX
	MOVQ  x+24(FP), SI
	MOVQ  y+32(FP), DX
	XORQ  AX, AX
	VPXOR Y1, Y1, Y1 // the bits that any block has

block:
	VMOVDQU (SI)(AX*8), Y0
	VPAND   (DX)(AX*8), Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)
	VPOR    Y0, Y1, Y1
	ADDQ    $4, AX
	CMPQ    AX, CX
	JB      block

	VPTEST Y1, Y1
	SETEQ  isEmpty+40(FP)
	VZEROUPPER
	RET

// func uniteAVX2(into []uint64, x, y *uint64) (isFull bool)
TEXT ·uniteAVX2(SB), NOSPLIT, $0-41
	MOVQ     into_base+0(FP), DI
	MOVQ     into_len+8(FP), CX
	MOVQ     x+24(FP), SI
	MOVQ     y+32(FP), DX
	XORQ     AX, AX
	VPCMPEQQ Y2, Y2, Y2 // all bits
	VMOVDQA  Y2, Y1     // the bits that every block has

block:
	VMOVDQU (SI)(AX*8), Y0
	VPOR    (DX)(AX*8), Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)
	VPAND   Y0, Y1, Y1
	ADDQ    $4, AX
	CMPQ    AX, CX
	JB      block

	VPTEST Y2, Y1 // carries if Y1 lacks none of the bits of Y2
	SETCS  isFull+40(FP)
	VZEROUPPER
	RET

// func splitAVX2(within []uint64, without, x, by *uint64) (noneWithin, noneWithout bool)
TEXT ·splitAVX2(SB), NOSPLIT, $0-50
	MOVQ  within_base+0(FP), DI
	MOVQ  within_len+8(FP), CX
	MOVQ  without+24(FP), BX
	MOVQ  x+32(FP), SI
	MOVQ  by+40(FP), DX
	XORQ  AX, AX
	VPXOR Y2, Y2, Y2 // the bits that any block within has
	VPXOR Y3, Y3, Y3 // the same without

block:
	VMOVDQU (SI)(AX*8), Y0
	VPAND   (DX)(AX*8), Y0, Y1
	VPXOR   Y1, Y0, Y0
	VMOVDQU Y1, (DI)(AX*8)
	VMOVDQU Y0, (BX)(AX*8)
	VPOR    Y1, Y2, Y2
	VPOR    Y0, Y3, Y3
	ADDQ    $4, AX
	CMPQ    AX, CX
	JB      block

	VPTEST Y2, Y2
	SETEQ  noneWithin+48(FP)
	VPTEST Y3, Y3
	SETEQ  noneWithout+49(FP)
	VZEROUPPER
	RET
