import LibraryStore
import Listening
import Model
import Reading
import Rooms
import Search
import Support
import Terminal

/// What commands work with. Each part is opened when it is first needed, and lasts as long as the shell.
final class Context {
    enum Mode {
        /// One command from the program's arguments.
        case single
        case shell
        /// Commands from a pipe or a file.
        case script
    }

    let console: Console
    let folder: LibraryFolder
    let mode: Mode
    let index: IndexAccess
    let rows: ResultRows
    /// Whether the running command was given `--json`.
    var wantsJSON: Bool = false
    var wantsToQuit: Bool = false

    private var openLibrary: Library?
    private var openDesk: BookOpener?
    private var openPlayer: PlayerControl?

    init(folder: LibraryFolder, mode: Mode, console: Console = Console()) {
        self.folder = folder
        self.mode = mode
        self.console = console
        index = IndexAccess(folder: folder)
        rows = ResultRows(file: mode == .single ? folder.cache.appending("rows.json") : nil)
    }

    var library: Library {
        get throws { try once(&openLibrary) { try Library(folder) { [console] in console.hint($0) } } }
    }

    var desk: BookOpener {
        get throws { try once(&openDesk) { try BookOpener(library: library, index: index) } }
    }

    var player: PlayerControl {
        get throws {
            try once(&openPlayer) {
                let player = try PlayerControl(
                    library: library, splitOptions: ShellWords.split, openRoom: RoomRequest.opener(in: folder))
                console.news = console.news ?? player.news
                return player
            }
        }
    }

    /// After a restore, which may have replaced the file.
    func reopenLibrary() {
        openLibrary = nil
        openDesk = nil
    }

    /// Stops the sound, if it is this process's.
    func close() {
        openPlayer?.shutDown()
    }

    /// Whether there is a person to put a question to.
    var canAsk: Bool { mode != .script && console.isInteractive }

    /// Shows a progress bar for as long as the handler lives.
    func withProgress<Result>(_ work: (@escaping Progress.Handler) throws -> Result) rethrows -> Result {
        defer { console.clearStatus() }
        return try work(ProgressBar(on: console).show)
    }

    private func once<Part>(_ part: inout Part?, _ open: () throws -> Part) rethrows -> Part {
        let opened = try part ?? open()
        part = opened
        return opened
    }
}
