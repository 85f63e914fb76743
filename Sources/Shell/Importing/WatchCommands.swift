import Model
import ShelfApp
import Support
import Terminal
import TextTools

extension Command {
    static let watch: Command = Command(
        name: "watch", operands: "[FOLDER…]", takes: .path,
        summary: "Import folders and follow them, or list those that are followed.",
        details:
            "While the shell is open, new, changed and moved files are taken in as they come; otherwise `rescan` does it. "
            + "What you have removed stays out, and a book stays when its file has gone. The flags are kept with the folder.",
        flags: [watchTag, watchDocuments],
        examples: ["watch ~/Books", "watch ~/Notes --documents --tag notes", "watch"],
        json:
            #"{"folders":[path…],"watched":[{"path","state","documents","tags"}…]}; with a FOLDER, also the keys of `import`"#
    ) { arguments, context in
        guard !arguments.words.isEmpty else {
            if arguments.has(watchTag) || arguments.has(watchDocuments) { throw Misuse("its flags need a FOLDER") }
            return listing(try context.session.watching.folders())
        }
        let result: WatchResult = try context.session.watching.watch(
            arguments.words.flatMap(Path.expanding), takesDocuments: arguments.has(watchDocuments),
            tags: arguments.values(watchTag))
        let view: ImportView = ImportView(result: result.imported, remarksOnEmptiness: result.imported.notices.isEmpty)
        view.warn(on: context.console, wayToDocuments: wayToDocuments)
        let imported: Reply = view.reply
        let names: String = result.followed.map(\.path.abbreviated).listed()
        let means: String = context.mode == .shell ? "" : " An open shell takes in new files, and so does `rescan`."
        return Reply(result.json) { console in
            try imported.show(console)
            try console.say("Watching \(names).\(means)")
        }.complete(if: imported.isComplete)
    }

    static let unwatch: Command = Command(
        name: "unwatch", operands: "FOLDER…", takes: .path,
        summary: "Stop following a folder. Its books stay.", examples: ["unwatch ~/Books"],
        json: #"{"folders":[path…],"watched":[{"path","state","documents","tags"}…]}, of those that are left"#
    ) { arguments, context in
        let left: [WatchedFolder] = try context.session.watching.unwatch(arguments.words.flatMap(Path.expanding))
        let rest: [FolderState] = try context.session.watching.folders()
        let names: String = left.map(\.path.abbreviated).listed()
        let outer: FolderState? = rest.first { state in left.contains { state.folder.holds($0.path) } }
        let sequel: String =
            outer.map { "\($0.folder.path.abbreviated) is still watched, with all that is in it." }
            ?? "\(left.count == 1 ? "Its" : "Their") books stay in the library."
        return Reply(rest.json, saying: "No longer watching \(names). \(sequel)")
    }

    static let rescan: Command = Command(
        name: "rescan", summary: "Take in what is new, changed or moved in the watched folders.",
        details:
            "It removes nothing, and passes over what you have removed. A file that failed is tried again once it changes. "
            + "`undo` takes a rescan back, but not what an open shell took in by itself.",
        examples: ["rescan"], json: Command.import.json
    ) { _, context in
        let result: RescanResult = try context.session.watching.rescan()
        guard !result.all.isEmpty else { return Reply(result.imported.json, saying: StyledText(noFolders)) }
        let view: ImportView = ImportView(result: result.imported, remarksOnEmptiness: false)
        view.warn(on: context.console, wayToDocuments: wayToDocuments)
        return view.reply
    }

    private static let noFolders: String = "No folder is watched. `watch FOLDER` imports one and follows it."
    private static let wayToDocuments: String = "`watch FOLDER --documents`"
    private static let watchTag: Flag = Flag(
        "--tag", "TAG", .label(.tag), "Give every item from the folder this tag too.", repeats: true)
    private static let watchDocuments: Flag = Flag("--documents", "Take text, Markdown and HTML files as books.")

    private static func listing(_ states: [FolderState]) -> Reply {
        Reply(states.json) { console in
            if states.isEmpty { return console.notice(StyledText(noFolders)) }
            try Table.print([.text(atLeast: 20, weight: 2), .fixed, .text(atLeast: 10).optional], on: console) {
                table in
                for state in states {
                    let flags: [String] =
                        (state.folder.takesDocuments ? ["--documents"] : [])
                        + state.folder.tags.map { "--tag \(ShellWords.quoted($0, leavingOpen: false))" }
                    try table.row([
                        StyledText(state.folder.path.abbreviated.singleLine), label(of: state.presence),
                        StyledText(flags.joined(separator: " "), .dim),
                    ])
                }
            }
        }
    }

    private static func label(of presence: WatchedFolder.Presence) -> StyledText {
        switch presence {
        case .present: StyledText("there", .dim)
        case .missing: StyledText("not there")
        case .empty: StyledText("empty, or not mounted")
        }
    }
}
