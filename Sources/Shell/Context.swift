import Model
import ShelfApp
import Support
import Terminal

/// What a command works with: the session below it, and the console in front of it.
final class Context {
    enum Mode {
        /// One command from the program's arguments.
        case single
        case shell
        /// Commands from a pipe or a file.
        case script
    }

    let session: Session
    let console: Console
    let mode: Mode
    /// Whether the running command was given `--json`.
    var wantsJSON: Bool = false
    var wantsToQuit: Bool = false
    var isBrowsing: Bool = false
    /// Read once, when a prompt first needs it.
    private(set) lazy var history: History = History(file: session.folder.history)
    /// The one that is running.
    private(set) var operation: Operation = Operation()

    /// False for the library that a single line names, whose player must not take the place of the shell's.
    var ownsConsole: Bool = true

    /// Nil for such a library too.
    var startServer: ((ServingPlan) throws -> any RunningServer)?
    var serving: Serving?

    private var progressBar: ProgressBar?

    init(folder: LibraryFolder, mode: Mode, console: Console = Console()) {
        session = Session(folder: folder, sharesRows: mode == .single)
        self.mode = mode
        self.console = console
    }

    /// Whether there is a person to put a question to.
    var canAsk: Bool { mode != .script && console.isInteractive }

    /// Runs `work` as one operation of the session, whose events are shown on the console.
    func perform<Result>(until cancellation: Cancellation, _ work: () throws -> Result) rethrows -> Result {
        let outer = operation
        operation = Operation(cancellation: cancellation) { [weak self] in self?.show($0) }
        defer { operation = outer }
        return try session.run(operation, work)
    }

    private func show(_ event: Operation.Event) {
        switch event {
        case .progress(let progress):
            progressBar = progressBar ?? ProgressBar(on: console)
            progressBar?.show(progress)
        case .waiting(let service): console.showStatus(StyledText("Asking \(service)…", .dim))
        case .idle:
            progressBar = nil
            console.clearStatus()
        case .notice(let text): console.notice(StyledText(text))
        case .hint(let text): console.hint(text)
        case .warning(let failure): console.report(failure)
        case .problems(let problems): console.report(problems)
        case .announcements(let news): if ownsConsole { console.news = news }
        }
    }
}
