//! The language itself: operators, variables, control structures, procedures and errors.

use amos_syntax::Action::{self, Intrinsic, Syntax};
use amos_syntax::{Event, Intrinsic as I, Keyword, Operator, Relation, Syntax as S};
use amos_vm::{ErrorCode, Result, Stop, within};

use crate::parts::Amos;
use crate::table::keywords;

const fn operator(operator: Operator) -> Action {
    Syntax(S::Operator(operator))
}

const fn compare(relation: Relation) -> Action {
    operator(Operator::Compare(relation))
}

/// From the loosest to the tightest, which is the order of their tokens.
pub(crate) static OPERATORS: &[Keyword] = keywords! {
    /// Bitwise exclusive or. It binds loosest; each operator below binds tighter than the last.
    "xor" { 0xFF3E ""; operator(Operator::Xor) }
    /// Bitwise or. Both sides are always worked out.
    "or" { 0xFF4C ""; operator(Operator::Or) }
    /// Bitwise and. Both sides are always worked out.
    "and" { 0xFF58 ""; operator(Operator::And) }
    /// Unequal. A comparison gives -1 if it holds, and 0 if not.
    "<>" { 0xFF66 ""; compare(Relation::UNEQUAL) }
    /// Unequal.
    "><" { 0xFF70 ""; compare(Relation::UNEQUAL) }
    /// Less or equal.
    "<=" { 0xFF7A ""; compare(Relation::LESS_OR_EQUAL) }
    /// Less or equal.
    "=<" { 0xFF84 ""; compare(Relation::LESS_OR_EQUAL) }
    /// Greater or equal.
    ">=" { 0xFF8E ""; compare(Relation::GREATER_OR_EQUAL) }
    /// Greater or equal.
    "=>" { 0xFF98 ""; compare(Relation::GREATER_OR_EQUAL) }
    /// Equal; after a variable at the start of a statement, assignment.
    "=" { 0xFFA2 ""; compare(Relation::EQUAL) }
    /// Less.
    "<" { 0xFFAC ""; compare(Relation::LESS) }
    /// Greater.
    ">" { 0xFFB6 ""; compare(Relation::GREATER) }
    /// Adds numbers, or joins strings.
    "+" { 0xFFC0 ""; operator(Operator::Add) }
    /// Subtracts numbers, or deletes one string from another until it is no longer in it.
    "-" { 0xFFCA ""; operator(Operator::Subtract) }
    /// The remainder, with the left side taken as unsigned.
    "mod" { 0xFFD4 ""; operator(Operator::Modulo) }
    /// Multiplies.
    "*" { 0xFFE2 ""; operator(Operator::Multiply) }
    /// Divides; integers are cut towards zero. It binds tighter than `*`, so `10*7/2` is 30.
    "/" { 0xFFEC ""; operator(Operator::Divide) }
    /// Raises to a power, giving a float.
    "^" { 0xFFF6 ""; operator(Operator::Power) }
    /// Inverts the bits of the whole rest of the expression.
    "Not" { 0x009C "expression"; Syntax(S::Not) }
    /// Stands between statements.
    ":" { 0x0054 ""; Syntax(S::Word) }
    /// Stands between arguments; in `Print`, moves to the next tab stop.
    "," { 0x005C ""; Syntax(S::Word) }
    /// In `Print`, joins items; at the end, keeps the cursor on the line.
    ";" { 0x0064 ""; Syntax(S::Word) }
    /// Stands before a channel number.
    "#" { 0x006C ""; Syntax(S::Word) }
    /// Opens a group, or the arguments of a function or an array.
    "(" { 0x0074 ""; Syntax(S::Word) }
    /// Closes what `(` opens.
    ")" { 0x007C ""; Syntax(S::Word) }
    /// Opens the parameters or the result of a procedure.
    "[" { 0x0084 ""; Syntax(S::Word) }
    /// Closes what `[` opens.
    "]" { 0x008C ""; Syntax(S::Word) }
    /// Stands between the two ends of a range, or a source and its destination.
    "To" { 0x0094 ""; Syntax(S::Word) }
    /// The rest of the line is a comment.
    "Rem" { 0x064A "comment"; Syntax(S::Remark) }
    /// At the start of a line, the line is a comment.
    "'" { 0x0652 "comment"; Syntax(S::Remark) }
};

pub(crate) static VARIABLES: &[Keyword] = keywords! {
    /// Creates arrays, with indices from 0 to each bound.
    "Dim" { 0x0640 "array(bound,...),..."; Syntax(S::Dim) }
    /// Lets every procedure use these variables of the main program. In a procedure, it is `Shared`.
    "Global" { 0x03AA "variable,array(),..."; Syntax(S::Share) }
    /// Lets this procedure use these variables of the main program. Outside one, it is `Global`.
    "Shared" { 0x039E "variable,array(),..."; Syntax(S::Share) }
    /// -1.
    "True" { 0x123E "-> int"; Intrinsic(I::Constant(-1)) }
    /// 0.
    "False" { 0x1248 "-> int"; Intrinsic(I::Constant(0)) }
    /// Adds 1 to an integer variable, without a check for overflow.
    "Inc" { 0x0444 "variable"; Intrinsic(I::Step(1)) }
    /// Takes 1 from an integer variable, without a check for overflow.
    "Dec" { 0x044E "variable"; Intrinsic(I::Step(-1)) }
    /// Adds to an integer variable. Past one bound, it lands on the other.
    "Add" {
        0x0458 "variable,amount"; Intrinsic(I::Add),
        0x0462 "variable,amount,low To high"; Intrinsic(I::Add),
    }
    /// Exchanges two variables of one type.
    "Swap" { 0x00A6 "a?,b?"; Intrinsic(I::Swap) }
    /// Sorts the whole array that a cell belongs to, upwards.
    "Sort" { 0x0658 "cell?"; Intrinsic(I::Sort) }
    /// The index of a value in a sorted array or, if it is absent, -1 minus its place.
    "Match" { 0x0662 "(cell?,value?) -> int"; Intrinsic(I::Match) }
    /// The address of a number, or of a string's first character.
    "Varptr" { 0x0614 "(variable?) -> int"; Intrinsic(I::Varptr) }
    /// The address of the array that a cell belongs to.
    "Array" { 0x25C0 "(cell?) -> int"; Intrinsic(I::Array) }
    /// The bytes that are left for strings and arrays.
    "Free" { 0x060A "-> int"; Intrinsic(I::Free) }
    /// Lists values for `Read`. An expression is worked out when it is read.
    "Data" { 0x0404 "value?,..."; Syntax(S::Data) }
    /// Takes the next values from the `Data` of this procedure, or of the main program.
    "Read" { 0x040E "variable?,..."; Syntax(S::Read) }
    /// Makes `Read` start again from the first `Data`, or from that after a label.
    "Restore" { 0x0418 ""; Intrinsic(I::Restore), 0x0418 "label?"; Intrinsic(I::Restore) }
    /// Defines a function of one line.
    "Def Fn" { 0x00B0 "name(variable?,...)=expression"; Syntax(S::DefFn) }
    /// Calls a function from `Def Fn`, overwriting its parameter variables.
    "Fn" { 0x00BC "name(value?,...)"; Syntax(S::Fn) }
    /// Asks for room for variables, which counts only under `--strict`.
    "Set Buffer" { 0x04FE "kilobytes"; Intrinsic(I::Directive) }
    /// Asks for room for nested calls, which counts only under `--strict`.
    "Set Stack" { 0x2B9E "depth"; Intrinsic(I::Directive) }
    /// Gives all the program's floats 64 bits.
    "Set Double Precision" { 0x2B84 ""; Intrinsic(I::SetDoublePrecision) }
};

pub(crate) static CONTROL: &[Keyword] = keywords! {
    /// Runs the statements up to `Else` or `End If` if the condition is not 0.
    "If" { 0x02BE "condition"; Syntax(S::If) }
    /// After a condition, makes the test end with the line.
    "Then" { 0x02C6 "statements"; Syntax(S::Word) }
    /// Starts another test, for when those before it have failed.
    "Else If" { 0x25A4 "condition"; Syntax(S::ElseIf) }
    /// Starts what runs when the test fails.
    "Else" { 0x02D0 ""; Syntax(S::Else) }
    /// Ends a test.
    "End If" { 0x02DA ""; Syntax(S::EndIf) }
    /// Starts a counted loop, whose body runs at least once.
    "For" { 0x023C "counter=first To last [Step step]"; Syntax(S::For) }
    /// Says what `Next` adds to the counter.
    "Step" { 0x0356 "step"; Syntax(S::Word) }
    /// Ends a `For` loop.
    "Next" { 0x0246 "[counter]"; Syntax(S::Next) }
    /// Starts a loop that runs as long as the condition holds.
    "While" { 0x0268 "condition"; Syntax(S::While) }
    /// Ends a `While` loop.
    "Wend" { 0x0274 ""; Syntax(S::Wend) }
    /// Starts a loop that ends with `Until`.
    "Repeat" { 0x0250 ""; Syntax(S::Repeat) }
    /// Goes back to `Repeat` unless the condition holds.
    "Until" { 0x025C "condition"; Syntax(S::Until) }
    /// Starts an endless loop.
    "Do" { 0x027E ""; Syntax(S::Do) }
    /// Goes back to `Do`.
    "Loop" { 0x0286 ""; Syntax(S::Loop) }
    /// Leaves one loop, or several.
    "Exit" { 0x029E ""; Intrinsic(I::Exit), 0x029E "loops"; Intrinsic(I::Exit) }
    /// Leaves one loop, or several, if the condition holds.
    "Exit If" {
        0x0290 "condition"; Intrinsic(I::ExitIf),
        0x0290 "condition,loops"; Intrinsic(I::ExitIf),
    }
    /// Jumps to a label, which a string or a number may spell.
    "Goto" { 0x02A8 "label?"; Intrinsic(I::Goto) }
    /// Calls the subroutine at a label.
    "Gosub" { 0x02B2 "label?"; Intrinsic(I::Gosub) }
    /// Goes back to after the last `Gosub`.
    "Return" { 0x0360 ""; Intrinsic(I::Return) }
    /// Forgets the last `Gosub`.
    "Pop" { 0x036C ""; Intrinsic(I::Pop) }
    /// Takes the nth label or procedure; if there is none, goes on.
    "On" { 0x0316 "n Goto|Gosub|Proc target,..."; Syntax(S::On) }
    /// Starts a procedure, which has its own variables, labels and data.
    "Procedure" { 0x0376 "name[parameter?,...]"; Syntax(S::Procedure) }
    /// Ends a procedure, with a result for `Param` if one is given.
    "End Proc" { 0x0390 "[result?]"; Syntax(S::EndProc) }
    /// Leaves a procedure early, with a result for `Param` if one is given.
    "Pop Proc" { 0x033C "[result?]"; Syntax(S::PopProc) }
    /// Calls a procedure. The word itself may be left out.
    "Proc" { 0x0386 "name[value?,...]"; Syntax(S::Proc) }
    /// The last integer result of a procedure.
    "Param" { 0x03E2 "-> int"; Intrinsic(I::Param) }
    /// The last float result of a procedure.
    "Param#" { 0x03CA "-> float"; Intrinsic(I::Param) }
    /// The last string result of a procedure.
    "Param$" { 0x03D6 "-> text"; Intrinsic(I::Param) }
    /// Ends the program.
    "End" { 0x03B6 "" [Leaves] => end }
    /// Ends the program or, under `copperfall direct`, stops it at the prompt.
    "Stop" { 0x03C0 "" [Leaves] => halt }
    /// Ends the program; on an Amiga, returns to the editor.
    "Edit" { 0x0670 "" [Leaves] => end }
    /// Ends the program or, under `copperfall direct`, enters direct mode.
    "Direct" { 0x067A "" [Leaves] => halt }
    /// Ends the program; on an Amiga, leaves AMOS.
    "System" { 0x23C4 "" [Leaves] => end }
    /// Starts this program again, or another in its place.
    "Run" { 0x04EC "" [Leaves] => run, 0x04F6 "file$" [Leaves] => run }
    /// Stands for the lines of another program.
    "Include" { 0x25B2 "file$"; Intrinsic(I::Directive) }
};

pub(crate) static EVENTS: &[Keyword] = keywords! {
    /// Waits for the next vertical blank.
    "Wait Vbl" { 0x0CCA "" => |amos: &mut Amos| wait(amos, 1) }
    /// Waits for so many vertical blanks, 50 to a second; for 0, until an interrupt jumps away.
    "Wait" { 0x129E "frames" => wait }
    /// Lets other tasks run, which takes until the next vertical blank.
    "Multi Wait" { 0x23D0 "" => |amos: &mut Amos| wait(amos, 1) }
    /// Counts vertical blanks.
    "Timer" {
        0x12CE "-> int" => |amos: &mut Amos| amos.timer,
        0x12CE "=count" => |amos: &mut Amos, count: i32| amos.timer = count,
    }
    /// Calls a subroutine or a procedure once, after so many vertical blanks.
    "Every" { 0x034A "frames Gosub|Proc target"; Syntax(S::Every) }
    /// Lets `Every` make its call again.
    "Every On" { 0x019C ""; Intrinsic(I::Allow(Event::Every, true)) }
    /// Holds back the call of `Every`.
    "Every Off" { 0x01AA ""; Intrinsic(I::Allow(Event::Every, false)) }
    /// Says where a choice under each menu title leads.
    "On Menu" { 0x0308 "Goto|Gosub|Proc target,..."; Syntax(S::OnMenu) }
    /// Lets the next choice make the jump of `On Menu`.
    "On Menu On" { 0x017A ""; Intrinsic(I::Allow(Event::Menu, true)) }
    /// Holds back the jump of `On Menu`.
    "On Menu Off" { 0x018A ""; Intrinsic(I::Allow(Event::Menu, false)) }
    /// Forgets the targets of `On Menu`.
    "On Menu Del" { 0x0168 ""; Intrinsic(I::OnMenuDel) }
    /// Lets Ctrl-C on the Amiga's keyboard end the program, as it does at first.
    "Break On" { 0x0436 ""; Intrinsic(I::Allow(Event::Break, true)) }
    /// Keeps Ctrl-C on the Amiga's keyboard from ending the program.
    "Break Off" { 0x0426 ""; Intrinsic(I::Allow(Event::Break, false)) }
    /// Makes Ctrl-C call a procedure.
    "On Break Proc" { 0x02F4 "name"; Syntax(S::OnBreakProc) }
    /// Says where errors in this procedure, or the main program, lead; alone, lets them stop it.
    "On Error" { 0x02E6 "[Goto|Proc target]"; Syntax(S::OnError) }
    /// Ends the handling of an error: repeats the statement, or goes to a label.
    "Resume" { 0x0330 ""; Intrinsic(I::Resume), 0x0330 "label?"; Intrinsic(I::Resume) }
    /// Ends the handling of an error, and goes on after its statement.
    "Resume Next" { 0x00E0 ""; Intrinsic(I::ResumeNext) }
    /// Names the label at which an error procedure resumes; alone, resumes there.
    "Resume Label" {
        0x031E ""; Intrinsic(I::ResumeLabel),
        0x031E "label?"; Intrinsic(I::ResumeLabel),
    }
    /// The number of the error being handled.
    "Errn" { 0x03FA "-> int"; Intrinsic(I::Errn) }
    /// Runs one statement, and notes its error in `Errtrap` instead of stopping.
    "Trap" { 0x259A "statement"; Syntax(S::Trap) }
    /// The number of the error in the last `Trap`, or 0.
    "Errtrap" { 0x2962 "-> int"; Intrinsic(I::Errtrap) }
    /// Raises an error.
    "Error" { 0x03EE "number" [Leaves] => error }
    /// The message of an error.
    "Err$" { 0x2946 "(number) -> text" => error_message }
};

pub(crate) static INPUT_OUTPUT: &[Keyword] = keywords! {
    /// Prints values, and ends the line unless `;` or `,` comes last. `?` is short for it.
    "Print" { 0x0476 "value?;..."; Syntax(S::Print) }
    /// In `Print`, lays the next value out: `#` is a digit, `+` `-` the sign, `~` a character.
    "Using" { 0x04A6 "picture$;value?"; Syntax(S::Word) }
    /// Reads a line from the keyboard, with commas between the values.
    "Input" {
        0x04D0 "[prompt$;]variable?,..."; Syntax(S::Input { whole_line: false, file: false }),
    }
    /// Reads a whole line from the keyboard for each variable.
    "Line Input" {
        0x04DC "[prompt$;]variable?,..."; Syntax(S::Input { whole_line: true, file: false }),
    }
    /// Prints to a file. Lines end in CR LF.
    "Print #" { 0x046A "channel,value?;..."; Syntax(S::PrintFile) }
    /// Reads values from a file, up to each comma or line end.
    "Input #" { 0x04B2 "channel,variable?,..."; Syntax(S::Input { whole_line: false, file: true }) }
    /// Reads a line from a file for each variable.
    "Line Input #" {
        0x04BE "channel,variable?,..."; Syntax(S::Input { whole_line: true, file: true }),
    }
    /// Divides the records of a random-access file among string variables.
    "Field" { 0x1948 "channel,width As variable$,..."; Syntax(S::Field) }
    /// Stands between a width and its variable in `Field`.
    "As" { 0x01E6 ""; Syntax(S::Word) }
    /// Reads a record, counted from 1, into the variables of `Field`.
    "Get" { 0x23B8 "channel,record"; Intrinsic(I::Get) }
    /// Writes the variables of `Field` to a record.
    "Put" { 0x23AC "channel,record"; Intrinsic(I::Put) }
};

fn end(_: &mut Amos) -> Result {
    Err(Stop::End)
}

fn halt(_: &mut Amos) -> Result {
    Err(Stop::Halt)
}

fn run(_: &mut Amos, file: Option<&[u8]>) -> Result {
    Err(Stop::Run(file.map(Box::from)))
}

fn wait(amos: &mut Amos, frames: i32) -> Result {
    let now = amos.amiga.clock.present_frame();
    let wake_at = match within(frames, 0u64..)? {
        0 => u64::MAX,
        frames => now + frames,
    };
    if now < *amos.waits.wake_at.get_or_insert(wake_at) {
        return Err(Stop::Blocked);
    }
    amos.waits.wake_at = None;
    Ok(())
}

fn error(_: &mut Amos, number: i32) -> Result {
    Err(ErrorCode(u8::try_from(number).unwrap_or(u8::MAX).into()).into())
}

fn error_message(_: &mut Amos, number: i32) -> Vec<u8> {
    u16::try_from(number).map_or("", |number| ErrorCode(number).message()).into()
}
