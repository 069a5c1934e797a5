//! The language server, through its protocol.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::{Folder, assert_mentions};

/// An editor. In a text, `^` marks the cursor.
struct Editor {
    folder: Folder,
    server: Child,
    output: BufReader<ChildStdout>,
    /// The document that was last opened, and the cursor in it.
    uri: String,
    cursor: Value,
    published: Vec<Value>,
}

impl Editor {
    fn start(folder: Folder) -> Self {
        let mut command = folder.command("lsp");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let (uri, cursor, published) = Default::default();
        let mut editor = Self { folder, server, output, uri, cursor, published };
        let answer = editor.request("initialize", json!({ "capabilities": {} }));
        assert_eq!(answer["result"]["serverInfo"]["name"], "copperfall");
        editor.notify("initialized", json!({}));
        editor
    }

    fn with(text: &str) -> Self {
        let mut editor = Self::start(Folder::new());
        editor.open("game.asc", text);
        editor
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(Request::new(1.into(), method.into(), params));
        loop {
            match Message::read(&mut self.output).unwrap().unwrap() {
                Message::Notification(notification) => self.published.push(notification.params),
                response => return serde_json::to_value(response).unwrap(),
            }
        }
    }

    fn uri_of(&self, name: &str) -> String {
        let path = self.folder.path("").canonicalize().unwrap().join(name);
        format!("file://{}", path.display()).replace(' ', "%20")
    }

    fn open(&mut self, name: &str, text: &str) -> &mut Self {
        let before = text.split('^').next().unwrap().replace("\r\n", "\n");
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.cursor = json!({ "line": before.matches('\n').count(), "character": column });
        self.uri = self.uri_of(name);
        let item = json!({
            "uri": self.uri, "languageId": "amos", "version": 1, "text": text.replacen('^', "", 1),
        });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
        self
    }

    fn ask(&mut self, what: &str) -> Value {
        let params = json!({
            "textDocument": { "uri": self.uri },
            "position": self.cursor,
            "context": { "triggerKind": 1, "isRetrigger": false, "includeDeclaration": true },
            "options": { "tabSize": 2, "insertSpaces": true },
        });
        self.request(&format!("textDocument/{what}"), params)["result"].take()
    }

    /// Each as `line:start-end message`.
    fn faults(&mut self, name: &str) -> Vec<String> {
        self.ask("hover");
        let uri = self.uri_of(name);
        let last = self.published.iter().rfind(|params| params["uri"] == uri).unwrap();
        let show =
            |fault: &Value| format!("{} {}", range(fault), fault["message"].as_str().unwrap());
        items(&last["diagnostics"]).iter().map(show).collect()
    }

    /// As `file line:start-end`.
    fn definition(&mut self) -> String {
        let location = self.ask("definition");
        let file = location["uri"].as_str().map_or("", |uri| uri.rsplit('/').next().unwrap());
        if location.is_null() { String::new() } else { format!("{file} {}", range(&location)) }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn range(of: &Value) -> String {
    let [start, end] = ["start", "end"].map(|side| &of["range"][side]);
    format!("{}:{}-{}", start["line"], start["character"], end["character"])
}

#[test]
fn it_shuts_down_when_asked_and_outlasts_bad_requests() {
    let mut editor = Editor::with("Print 1");
    assert_eq!(editor.request("workspace/unknown", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32602);
    editor.notify("textDocument/didChange", json!(7));
    editor.cursor = json!({ "line": u32::MAX, "character": u32::MAX });
    for what in ["hover", "definition", "signatureHelp"] {
        assert!(editor.ask(what).is_null());
    }
    assert!(!items(&editor.ask("completion")["items"]).is_empty());
    editor.request("shutdown", Value::Null);
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn faults_are_placed_in_utf_16_whatever_the_line_ends() {
    let text = "\u{FEFF}Print \"é\" : Scren Open 0,320,200,2,0\r\nRem 😀\rA$=\"😀\" : Cls\r\n";
    let mut editor = Editor::with(text);
    let faults = editor.faults("game.asc");
    assert_mentions(&faults[0], &["0:13-23 ", "did you mean `Screen Open`?"]);
    assert_mentions(&faults[1], &["2:3-7 ", "Latin-1"]);

    let place = |character| json!({ "line": 0, "character": character });
    let change = json!({ "range": { "start": place(17), "end": place(17) }, "text": "e" });
    let document = json!({ "uri": editor.uri, "version": 2 });
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": [change] }),
    );
    assert_eq!(editor.faults("game.asc").len(), 1);
    editor.notify("textDocument/didClose", json!({ "textDocument": document }));
    assert_eq!(editor.faults("game.asc"), [""; 0]);
}

#[test]
fn completion_knows_the_words_before_it_and_the_scope() {
    let mut editor = Editor::with("");
    let mut offers = |text: &str| {
        let list = editor.open("game.asc", text).ask("completion");
        let show = |item: &Value| item["textEdit"]["newText"].as_str().unwrap().to_owned();
        items(&list["items"]).iter().map(show).collect::<Vec<_>>()
    };
    assert_eq!(offers("screen  o^")[..2], ["Offset", "Open"]);
    assert_eq!(offers("If A Then wait v^")[0], "Vbl");
    assert_eq!(offers("SCORE=1 : Print 1+sco^"), ["SCORE"]);
    assert_eq!(offers("A$=mi^")[0], "Mid$");
    assert_eq!(offers("f plo^")[0], "Plot");
    assert_eq!(offers("Goto ^\nHERE:\nProcedure P\nTHERE:\nEnd Proc"), ["HERE"]);
    assert_eq!(
        offers("Global ZA\nZB=1\nProcedure ZP[ZC]\nZD=(zon\nPrint z^")[..3],
        ["ZA", "ZC", "ZD"]
    );
    for prose in ["Print \"scr^", "Rem scr^", "' scr^"] {
        assert_eq!(offers(prose), [""; 0]);
    }
    let item = &editor.open("game.asc", "screen oP^").ask("completion")["items"][0];
    assert_eq!([&item["label"], &item["filterText"]], ["Screen Open", "oPen"]);
}

#[test]
fn a_signature_shows_the_argument_at_the_cursor() {
    let mut editor = Editor::with("");
    let mut parameter = |text: &str| {
        let help = editor.open("game.asc", text).ask("signatureHelp");
        let form = &help["signatures"][help["activeSignature"].as_u64()? as usize];
        let label = &form["parameters"][help["activeParameter"].as_u64()? as usize]["label"];
        let [start, end] = [0, 1].map(|side| label[side].as_u64().unwrap() as usize);
        Some(form["label"].as_str()?[start..end].to_owned())
    };
    for (text, wanted) in [
        ("Cls : Screen Open 0,Max(1,2),^", "height"),
        ("Med Play 7,^", "song"),
        ("Printer Dump 0,0 To ^", "x2"),
        ("Plot 1,Rnd(2)+Point(3,(4+^", "y"),
        ("ZAP[1,^\nProcedure ZAP[X,SPEED#]\nEnd Proc", "SPEED#"),
        ("Def Fn F(A,B)=A+B\nPrint Fn F(1,^", "B"),
    ] {
        assert_eq!(parameter(text).as_deref(), Some(wanted), "{text}");
    }
    assert_eq!(parameter("Plot 1,2 : ^"), None);
}

#[test]
fn hover_shows_help_and_remarks_as_plain_text() {
    let hover =
        |text| Editor::with(text).ask("hover")["contents"]["value"].as_str().unwrap().to_owned();
    assert_mentions(&hover("wait v^bl"), &["Wait Vbl", "vertical blank"]);
    assert_mentions(&hover("F P^lot 1,2,3"), &["F Plot ", "TURBO"]);
    let procedure = "Z^AP[1]\n' Fires [a](b)\nProcedure ZAP[X]\nEnd Proc";
    assert_mentions(&hover(procedure), &["Procedure ZAP[X]", r"Fires \[a\](b)"]);
    assert_mentions(&hover("Procedure P\nA^$=(\nEnd Proc"), &["A string variable of procedure P."]);
}

#[test]
fn a_name_leads_to_its_own_definition() {
    let mut editor = Editor::with("");
    for (text, wanted) in [
        ("A=1\nDim A(2)\nA:\nPrint A^(1)", "1:4-5"),
        ("A=1\nDim A(2)\nA:\nOn A Goto B,A^", "2:0-2"),
        ("A$=\"\" : A=1\nPrint ^A+", "0:8-9"),
        ("X=1\nProcedure P[X]\nPrint X^\nEnd Proc", "1:12-13"),
        ("Procedure P\nShared X\nPrint X^\nEnd Proc\nX=1", "4:0-1"),
        ("Global X\nProcedure P\nX^=1", "0:7-8"),
        ("Every 5 Proc T^ICK\nProcedure TICK\nEnd Proc", "1:10-14"),
        ("10 Print\nIf A Then 1^0 Else Goto 10", "0:0-2"),
        ("Def Fn F(X)=X\nPrint Fn F^(1)", "0:7-8"),
    ] {
        assert_eq!(
            editor.open("game.asc", text).definition(),
            format!("game.asc {wanted}"),
            "{text}"
        );
    }
    assert_eq!(editor.open("game.asc", "L:\nProcedure P\nGoto L^\nEnd Proc").definition(), "");
    let symbols = editor.ask("documentSymbol");
    assert_eq!(Vec::from_iter(items(&symbols).iter().map(|it| &it["name"])), ["L", "P"]);
    let references =
        editor.open("game.asc", "X^=X+1\nProcedure P\nX=2\nEnd Proc").ask("references");
    assert_eq!(Vec::from_iter(items(&references).iter().map(range)), ["0:0-1", "0:2-3"]);
}

#[test]
fn included_files_are_one_program_with_their_unsaved_changes() {
    let main = "Include \"lib/MY TOOLS.asc\"\nDim MAP(9)\nGlobal MAP()\nDU^MP";
    let folder = Folder::with(
        "lib/my tools.asc",
        b"' \xe9\r\nProcedure DUMP\r\nPrint MAP(1)\r\nEnd Proc\r\n",
    );
    folder.write("game.asc", main.replace('^', ""));
    let mut editor = Editor::start(folder);

    editor.open("lib/my tools.asc", "Procedure DUMP\nPrint M^AP(1)\nEnd Proc");
    assert_eq!(editor.faults("lib/my tools.asc"), [""; 0]);
    assert_eq!(editor.definition(), "game.asc 1:4-7");
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri } }));

    assert_eq!(editor.open("game.asc", main).definition(), "my%20tools.asc 1:10-14");
    assert_eq!(editor.faults("game.asc"), [""; 0]);
    editor.open("lib/my tools.asc", "Procedure DUMP\nPrnt 1\nEnd Proc");
    assert_mentions(&editor.faults("lib/my tools.asc")[0], &["1:0-4 ", "`Print`"]);
    assert_mentions(&editor.faults("game.asc")[0], &["0:0-26 lib/MY TOOLS.asc, line 2"]);
    let faults = editor.open("game.asc", "Include \"lost.asc\"\nDUMP").faults("game.asc");
    assert!(faults.len() == 1 && faults[0].contains("lost.asc"), "{faults:?}");
}

#[test]
fn formatting_changes_only_spaces_and_the_case_of_keywords() {
    let lines = [
        ("\u{FEFF}for i = 1 to 1 000:if i>$0f", "\u{FEFF}For i=1 To 1 000 : If i>$0f"),
        ("? myScore#;\"a  é\" ; 1.50e0", "    Print myScore#;\"a  é\";1.50e0"),
        ("else", "  Else"),
        ("\t\t' keep   THIS", "    ' keep   THIS"),
        ("endif", "  End If"),
        ("   ", ""),
        ("if a then b=1 else  if c then end", "  If a Then b=1 Else  If c Then End"),
        ("printer = 4", "  printer = 4"),
        ("plot  1,(", "  plot  1,("),
        ("print \"open  ", "  Print \"open  "),
        ("next", "Next"),
        ("procedure p", "Procedure p"),
        ("f plot 1, 2,3", "  F Plot 1,2,3"),
        (" endproc", "End Proc"),
    ];
    let (mut text, wanted): (Vec<_>, Vec<_>) =
        lines.map(|(a, b)| (a.to_owned(), b)).into_iter().unzip();
    let mut editor = Editor::with(&text.join("\r\n"));
    for edit in items(&editor.ask("formatting")) {
        let [start, end] = ["start", "end"].map(|side| &edit["range"][side]);
        assert_eq!(start["line"], end["line"]);
        let line = &mut text[start["line"].as_u64().unwrap() as usize];
        let mut units = Vec::from_iter(line.encode_utf16());
        let [start, end] = [start, end].map(|side| side["character"].as_u64().unwrap() as usize);
        units.splice(start..end, edit["newText"].as_str().unwrap().encode_utf16());
        *line = String::from_utf16(&units).unwrap();
    }
    assert_eq!(text, wanted);
    assert_eq!(editor.open("game.asc", &text.join("\n")).ask("formatting"), json!([]));
}
