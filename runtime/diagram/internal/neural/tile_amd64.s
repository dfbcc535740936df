#include "go_asm.h"
#include "textflag.h"

// Y0 to Y11 hold the sums, two registers for each of the six pixels. Y12 and Y13 hold a row of weights.

#define START(low, high) VMOVUPS (AX), low; VMOVUPS 32(AX), high
#define ADD(input, low, high) VBROADCASTSS input, Y14; VFMADD231PS Y12, Y14, low; VFMADD231PS Y13, Y14, high
#define STORE(low, high) VMOVUPS low, (DI); VMOVUPS high, 32(DI); LEAQ (DI)(AX*4), DI

// func tileAVX2(t *tiling, out, in, weights, bias *float32)
TEXT ·tileAVX2(SB), NOSPLIT, $0-40
	MOVQ t+0(FP), BX
	MOVQ out+8(FP), DI
	MOVQ in+16(FP), SI
	MOVQ weights+24(FP), DX
	MOVQ bias+32(FP), AX
	START(Y0, Y1)
	START(Y2, Y3)
	START(Y4, Y5)
	START(Y6, Y7)
	START(Y8, Y9)
	START(Y10, Y11)
	MOVQ tiling_inStep(BX), R8
	SHLQ $2, R8                    // bytes from one pixel's input to the next one's
	MOVQ tiling_rows(BX), R9

row:
	MOVQ SI, R10                   // the first three pixels' input
	LEAQ (SI)(R8*2), R11
	ADDQ R8, R11                   // and that of the last three
	MOVQ tiling_run(BX), CX

value:
	VMOVUPS (DX), Y12
	VMOVUPS 32(DX), Y13
	ADD((R10), Y0, Y1)
	ADD((R10)(R8*1), Y2, Y3)
	ADD((R10)(R8*2), Y4, Y5)
	ADD((R11), Y6, Y7)
	ADD((R11)(R8*1), Y8, Y9)
	ADD((R11)(R8*2), Y10, Y11)
	ADDQ $64, DX
	ADDQ $4, R10
	ADDQ $4, R11
	DECQ CX
	JNZ  value

	MOVQ tiling_rowStep(BX), AX
	LEAQ (SI)(AX*4), SI
	DECQ R9
	JNZ  row

	MOVQ tiling_outStep(BX), AX
	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	STORE(Y8, Y9)
	STORE(Y10, Y11)
	VZEROUPPER
	RET
