; The boot block of a Copperfall floppy: loads a show into chip RAM, takes the
; machine, and sets the picture's colours in every vertical blank, for ever.
;
; It runs at any address, never changes itself, and waits only for the beam, so
; fast RAM, caches and faster processors make no difference.
;
; `scripts/boot-block` assembles this into boot.bin. src/show.rs lays out the show.

; exec.library and trackdisk.device
AllocMem        equ     -198
DoIO            equ     -456
MEMF_CHIP       equ     2
io_Command      equ     28
io_Length       equ     36
io_Data         equ     40
io_Offset       equ     44
CMD_READ        equ     2
TD_MOTOR        equ     9

; The custom chips
CUSTOM          equ     $dff000
VPOSR           equ     $004
INTREQR         equ     $01e
COP1LC          equ     $080
COPJMP1         equ     $088
DMACON          equ     $096
INTENA          equ     $09a
INTREQ          equ     $09c
BPL1PT          equ     $0e0
COLOR00         equ     $180
BEAMCON0        equ     $1dc
VERTB           equ     5

; The start of a show. A place in it is a count of bytes from here.
LongField       equ     0               ; the places of its copper list and first row
ShortField      equ     8               ; the same again, unless interlaced
RowBytes        equ     16              ; from a row of one plane to that of the next
LastColour      equ     18              ; the words in each palette, less one
Ranges          equ     20              ; how many there are
Palette         equ     22              ; the colours at rest; the ranges follow

                dc.b    'DOS',0
                dc.l    0               ; the checksum goes here
                dc.l    880             ; the root block

; Kickstart calls this with a1 = an open request for the drive, and a6 = exec.
                bra.s   load
size:           dc.l    0               ; the show's bytes go here: whole sectors

load:           move.l  a1,a2
                move.l  size(pc),d0
                moveq   #MEMF_CHIP,d1
                jsr     AllocMem(a6)
                tst.l   d0
                beq.s   fail
                move.l  d0,a5           ; a5 = the show, from here on

                move.l  a2,a1
                move.w  #CMD_READ,io_Command(a1)
                move.l  size(pc),io_Length(a1)
                move.l  a5,io_Data(a1)
                move.l  #1024,io_Offset(a1)
                jsr     DoIO(a6)
                tst.b   d0
                beq.s   take
fail:           moveq   #-1,d0          ; Kickstart shows its alert for a failed boot
                rts

take:           move.l  a2,a1
                move.w  #TD_MOTOR,io_Command(a1)
                clr.l   io_Length(a1)   ; off
                jsr     DoIO(a6)
                lea     CUSTOM,a6
                move.w  #$7fff,INTENA(a6)
                move.w  #$7fff,DMACON(a6)
                move.w  #$0020,BEAMCON0(a6)     ; PAL, on a chipset that has the choice

; While one frame is shown, each range makes a new palette from the one before it.
frame:          lea     Palette(a5),a2  ; a2 = the latest palette
                move.w  LastColour(a5),d6
                lea     2(a2,d6.w),a0
                add.w   d6,a0           ; a0 = the first range
                move.w  Ranges(a5),d7
                bra.s   more

; A range is at phase d1 + d0/d3 of d5, and moves on by d4 + d2/d3 each frame.
; Phases count in fours, since a1 is the place of a table with a long for each.
range:          movem.l (a0)+,d0-d5/a1
                add.l   a5,a1
                move.l  0(a1,d1.l),a1
                add.l   a5,a1           ; a1 = the recipe for this phase
                add.l   d2,d0
                cmp.l   d3,d0
                bcs.s   whole
                sub.l   d3,d0
                addq.l  #4,d1
whole:          add.l   d4,d1
                cmp.l   d5,d1
                bcs.s   keep
                sub.l   d5,d1
keep:           movem.l d0-d1,-28(a0)

                move.l  a0,a3           ; room for its palette follows the range
                move.w  d6,d1
colour:         move.w  (a1)+,d0        ; a colour, or the complement of a place
                bpl.s   store           ; in the latest palette
                not.w   d0
                move.w  0(a2,d0.w),d0
store:          move.w  d0,(a0)+
                dbra    d1,colour
                move.l  a3,a2
more:           dbra    d7,range

; The display changes only in the vertical blank, so nothing tears.
                move.w  #1<<VERTB,INTREQ(a6)
wait:           btst    #VERTB,INTREQR+1(a6)
                beq.s   wait

                lea     COLOR00(a6),a0
                moveq   #32-1,d0        ; no pixel shows those past a short palette
colours:        move.w  (a2)+,(a0)+
                dbra    d0,colours

                movem.l LongField(a5),a1-a2
                tst.w   VPOSR(a6)
                bmi.s   field
                movem.l ShortField(a5),a1-a2
field:          add.l   a5,a1
                add.l   a5,a2
                lea     BPL1PT(a6),a0
                moveq   #6-1,d0
planes:         move.l  a2,(a0)+
                add.w   RowBytes(a5),a2
                dbra    d0,planes
                move.l  a1,COP1LC(a6)
                move.w  d0,COPJMP1(a6)
                move.w  #$8380,DMACON(a6)       ; bitplanes and copper
                bra     frame

                dc.l    SOURCE_CRC      ; of this file, by which a test knows a stale boot.bin
