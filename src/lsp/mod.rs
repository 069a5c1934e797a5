//! The language server: the protocol around [`amos_runtime::editing`].

mod answers;
mod document;
mod faults;
mod workspace;

use anyhow::{Result, ensure};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as heard, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{
    CompletionOptions, OneOf, PublishDiagnosticsParams, ServerCapabilities, SignatureHelpOptions,
    TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde_json::{Value, json};

use workspace::Workspace;

/// Answers until the editor says to exit.
pub fn serve() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    let (id, _) = connection.initialize_start()?;
    let server = json!({ "name": "copperfall", "version": env!("CARGO_PKG_VERSION") });
    connection
        .initialize_finish(id, json!({ "capabilities": capabilities(), "serverInfo": server }))?;
    let was_shut_down =
        Server { connection, workspace: Workspace::default(), is_stale: false }.run()?;
    threads.join()?;
    ensure!(was_shut_down, "the editor has gone without asking for a shutdown");
    Ok(())
}

fn capabilities() -> ServerCapabilities {
    let characters = |text: &str| Some(text.chars().map(String::from).collect());
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: characters(" "),
            ..Default::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters(" ([,"),
            retrigger_characters: characters(")]:"),
            ..Default::default()
        }),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        ..Default::default()
    }
}

struct Server {
    connection: Connection,
    workspace: Workspace,
    /// Whether a document has changed since the faults were last published.
    is_stale: bool,
}

impl Server {
    /// Says whether the editor has asked for a shutdown.
    fn run(mut self) -> Result<bool> {
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request)? => {
                    return Ok(true);
                }
                Message::Request(request) => {
                    self.publish_faults()?;
                    let response = self.answer(request);
                    self.connection.sender.send(response.into())?;
                }
                Message::Notification(notification) => self.take_note(notification)?,
                Message::Response(_) => {}
            }
            // Keys that come faster than the checks are checked together.
            if self.connection.receiver.is_empty() {
                self.publish_faults()?;
            }
        }
        Ok(false)
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Response {
        let workspace = &mut self.workspace;
        let answer = match &*method {
            asked::Completion::METHOD => {
                call::<asked::Completion>(workspace, params, answers::completion)
            }
            asked::SignatureHelpRequest::METHOD => {
                call::<asked::SignatureHelpRequest>(workspace, params, answers::signature)
            }
            asked::HoverRequest::METHOD => {
                call::<asked::HoverRequest>(workspace, params, answers::hover)
            }
            asked::GotoDefinition::METHOD => {
                call::<asked::GotoDefinition>(workspace, params, answers::definition)
            }
            asked::References::METHOD => {
                call::<asked::References>(workspace, params, answers::references)
            }
            asked::DocumentSymbolRequest::METHOD => {
                call::<asked::DocumentSymbolRequest>(workspace, params, answers::symbols)
            }
            asked::Formatting::METHOD => {
                call::<asked::Formatting>(workspace, params, answers::formatting)
            }
            _ => {
                let message = format!("{method} is not supported");
                return Response::new_err(id, ErrorCode::MethodNotFound as i32, message);
            }
        };
        match answer {
            Ok(answer) => Response::new_ok(id, answer),
            Err(why) => Response::new_err(id, ErrorCode::InvalidParams as i32, why.to_string()),
        }
    }

    /// The protocol has no answer to a notification, even to a malformed one.
    fn take_note(&mut self, Notification { method, params }: Notification) -> Result<()> {
        match &*method {
            heard::DidOpenTextDocument::METHOD => {
                if let Some(opened) = read::<heard::DidOpenTextDocument>(params) {
                    let item = opened.text_document;
                    self.workspace.set(item.uri, item.version, &item.text);
                }
            }
            heard::DidChangeTextDocument::METHOD => {
                if let Some(changed) = read::<heard::DidChangeTextDocument>(params) {
                    let item = changed.text_document;
                    self.workspace.change(item.uri, item.version, changed.content_changes);
                }
            }
            heard::DidCloseTextDocument::METHOD => {
                if let Some(closed) = read::<heard::DidCloseTextDocument>(params) {
                    let uri = closed.text_document.uri;
                    self.workspace.close(&uri);
                    self.publish(PublishDiagnosticsParams::new(uri, Vec::new(), None))?;
                }
            }
            heard::DidSaveTextDocument::METHOD | heard::DidChangeWatchedFiles::METHOD => {
                self.workspace.forget_files();
            }
            _ => return Ok(()),
        }
        self.is_stale = true;
        Ok(())
    }

    /// For every open document, since one may include another.
    fn publish_faults(&mut self) -> Result<()> {
        if std::mem::take(&mut self.is_stale) {
            for (uri, version) in self.workspace.open_documents() {
                let faults = self.workspace.view(&uri).map(faults::of).unwrap_or_default();
                self.publish(PublishDiagnosticsParams::new(uri, faults, Some(version)))?;
            }
        }
        Ok(())
    }

    fn publish(&self, faults: PublishDiagnosticsParams) -> Result<()> {
        let notification = Notification::new(heard::PublishDiagnostics::METHOD.into(), faults);
        Ok(self.connection.sender.send(notification.into())?)
    }
}

fn call<R: asked::Request>(
    workspace: &mut Workspace,
    params: Value,
    answer: fn(&mut Workspace, R::Params) -> R::Result,
) -> serde_json::Result<Value> {
    serde_json::to_value(answer(workspace, serde_json::from_value(params)?))
}

fn read<N: heard::Notification>(params: Value) -> Option<N::Params> {
    serde_json::from_value(params).ok()
}
