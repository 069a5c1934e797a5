//! The names of the system's functions, in the order of their places below a library's base.

/// `_` is a private function.
macro_rules! names {
    ($($name:tt)*) => { &[$(stringify!($name)),*] };
}

/// Declares a group of functions that are built, under the system's names for them.
macro_rules! functions {
    ($(#[$doc:meta])* $visibility:vis enum $group:ident { $($name:ident)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq)]
        #[allow(clippy::enum_variant_names, reason = "they are the system's")]
        $visibility enum $group {
            $($name,)*
        }

        impl $group {
            $visibility fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}
pub(super) use functions;

pub(super) const EXEC: &[&str] = names![
    Supervisor _ _ _ _ _ _ InitCode InitStruct MakeLibrary MakeFunctions FindResident InitResident
    Alert Debug Disable Enable Forbid Permit SetSR SuperState UserState SetIntVector AddIntServer
    RemIntServer Cause Allocate Deallocate AllocMem AllocAbs FreeMem AvailMem AllocEntry FreeEntry
    Insert AddHead AddTail Remove RemHead RemTail Enqueue FindName AddTask RemTask FindTask
    SetTaskPri SetSignal SetExcept Wait Signal AllocSignal FreeSignal AllocTrap FreeTrap AddPort
    RemPort PutMsg GetMsg ReplyMsg WaitPort FindPort AddLibrary RemLibrary OldOpenLibrary
    CloseLibrary SetFunction SumLibrary AddDevice RemDevice OpenDevice CloseDevice DoIO SendIO
    CheckIO WaitIO AbortIO AddResource RemResource OpenResource _ _ _ RawDoFmt GetCC TypeOfMem
    Procure Vacate OpenLibrary InitSemaphore ObtainSemaphore ReleaseSemaphore AttemptSemaphore
    ObtainSemaphoreList ReleaseSemaphoreList FindSemaphore AddSemaphore RemSemaphore SumKickData
    AddMemList CopyMem CopyMemQuick CacheClearU CacheClearE CacheControl CreateIORequest
    DeleteIORequest CreateMsgPort DeleteMsgPort ObtainSemaphoreShared AllocVec FreeVec CreatePool
    DeletePool AllocPooled FreePooled AttemptSemaphoreShared ColdReboot StackSwap
];

pub(super) const DOS: &[&str] = names![
    Open Close Read Write Input Output Seek DeleteFile Rename Lock UnLock DupLock Examine ExNext
    Info CreateDir CurrentDir IoErr CreateProc Exit LoadSeg UnLoadSeg _ _ DeviceProc SetComment
    SetProtection DateStamp Delay WaitForChar ParentDir IsInteractive Execute AllocDosObject
    FreeDosObject DoPkt SendPkt WaitPkt ReplyPkt AbortPkt LockRecord LockRecords UnLockRecord
    UnLockRecords SelectInput SelectOutput FGetC FPutC UnGetC FRead FWrite FGets FPuts VFWritef
    VFPrintf Flush SetVBuf DupLockFromFH OpenFromLock ParentOfFH ExamineFH SetFileDate NameFromLock
    NameFromFH SplitName SameLock SetMode ExAll ReadLink MakeLink ChangeMode SetFileSize SetIoErr
    Fault PrintFault ErrorReport _ Cli CreateNewProc RunCommand GetConsoleTask SetConsoleTask
    GetFileSysTask SetFileSysTask GetArgStr SetArgStr FindCliProc MaxCli SetCurrentDirName
    GetCurrentDirName SetProgramName GetProgramName SetPrompt GetPrompt SetProgramDir GetProgramDir
    SystemTagList AssignLock AssignLate AssignPath AssignAdd RemAssignList GetDeviceProc
    FreeDeviceProc LockDosList UnLockDosList AttemptLockDosList RemDosEntry AddDosEntry FindDosEntry
    NextDosEntry MakeDosEntry FreeDosEntry IsFileSystem Format Relabel Inhibit AddBuffers
    CompareDates DateToStr StrToDate InternalLoadSeg InternalUnLoadSeg NewLoadSeg AddSegment
    FindSegment RemSegment CheckSignal ReadArgs FindArg ReadItem StrToLong MatchFirst MatchNext
    MatchEnd ParsePattern MatchPattern _ FreeArgs _ FilePart PathPart AddPart StartNotify EndNotify
    SetVar GetVar DeleteVar FindVar _ CliInitNewcli CliInitRun WriteChars PutStr VPrintf _
    ParsePatternNoCase MatchPatternNoCase _ SameDevice ExAllEnd SetOwner
];

pub(super) const GRAPHICS: &[&str] = names![
    BltBitMap BltTemplate ClearEOL ClearScreen TextLength Text SetFont OpenFont CloseFont
    AskSoftStyle SetSoftStyle AddBob AddVSprite DoCollision DrawGList InitGels InitMasks RemIBob
    RemVSprite SetCollision SortGList AddAnimOb Animate GetGBuffers InitGMasks DrawEllipse
    AreaEllipse LoadRGB4 InitRastPort InitVPort MrgCop MakeVPort LoadView WaitBlit SetRast Move Draw
    AreaMove AreaDraw AreaEnd WaitTOF QBlit InitArea SetRGB4 QBSBlit BltClear RectFill BltPattern
    ReadPixel WritePixel Flood PolyDraw SetAPen SetBPen SetDrMd InitView CBump CMove CWait VBeamPos
    InitBitMap ScrollRaster WaitBOVP GetSprite FreeSprite ChangeSprite MoveSprite LockLayerRom
    UnlockLayerRom SyncSBitMap CopySBitMap OwnBlitter DisownBlitter InitTmpRas AskFont AddFont
    RemFont AllocRaster FreeRaster AndRectRegion OrRectRegion NewRegion ClearRectRegion ClearRegion
    DisposeRegion FreeVPortCopLists FreeCopList ClipBlit XorRectRegion FreeCprList GetColorMap
    FreeColorMap GetRGB4 ScrollVPort UCopperListInit FreeGBuffers BltBitMapRastPort OrRegionRegion
    XorRegionRegion AndRegionRegion SetRGB4CM BltMaskBitMapRastPort GfxInternal1 GfxInternal2
    AttemptLockLayerRom GfxNew GfxFree GfxAssociate BitMapScale ScalerDiv TextExtent TextFit
    GfxLookUp VideoControl OpenMonitor CloseMonitor FindDisplayInfo NextDisplayInfo _ _ _
    GetDisplayInfoData FontExtent ReadPixelLine8 WritePixelLine8 ReadPixelArray8 WritePixelArray8
    GetVPModeID ModeNotAvailable WeighTAMatch EraseRect ExtendFont StripFont CalcIVG AttachPalExtra
    ObtainBestPenA GfxInternal3 SetRGB32 GetAPen GetBPen GetDrMd GetOutlinePen LoadRGB32 SetChipRev
    SetABPenDrMd GetRGB32 GfxSpare1 _ AllocBitMap FreeBitMap
];

pub(super) const INTUITION: &[&str] = names![
    OpenIntuition Intuition AddGadget ClearDMRequest ClearMenuStrip ClearPointer CloseScreen
    CloseWindow CloseWorkBench CurrentTime DisplayAlert DisplayBeep DoubleClick DrawBorder DrawImage
    EndRequest GetDefPrefs GetPrefs InitRequester ItemAddress ModifyIDCMP ModifyProp MoveScreen
    MoveWindow OffGadget OffMenu OnGadget OnMenu OpenScreen OpenWindow OpenWorkBench PrintIText
    RefreshGadgets RemoveGadget ReportMouse Request ScreenToBack ScreenToFront SetDMRequest
    SetMenuStrip SetPointer SetWindowTitles ShowTitle SizeWindow ViewAddress ViewPortAddress
    WindowToBack WindowToFront WindowLimits SetPrefs IntuiTextLength WBenchToBack WBenchToFront
    AutoRequest BeginRefresh BuildSysRequest EndRefresh FreeSysRequest MakeScreen RemakeDisplay
    RethinkDisplay AllocRemember AlohaWorkbench FreeRemember LockIBase UnlockIBase GetScreenData
    RefreshGList AddGList RemoveGList ActivateWindow RefreshWindowFrame ActivateGadget NewModifyProp
    QueryOverscan MoveWindowInFrontOf ChangeWindowBox SetEditHook SetMouseQueue ZipWindow
    LockPubScreen UnlockPubScreen LockPubScreenList UnlockPubScreenList NextPubScreen
    SetDefaultPubScreen SetPubScreenModes PubScreenStatus ObtainGIRPort ReleaseGIRPort GadgetMouse _
    GetDefaultPubScreen EasyRequestArgs BuildEasyRequestArgs SysReqHandler OpenWindowTagList
    OpenScreenTagList
];

pub(super) const DEVICE: &[&str] = names![BeginIO AbortIO];

pub(super) const CIA: &[&str] = names![AddICRVector RemICRVector AbleICR SetICR];
