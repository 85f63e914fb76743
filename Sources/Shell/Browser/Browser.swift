import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The library on a full screen: its state, and the loop that keeps that in step with the keys and the library.
final class Browser {
    enum Pane { case sections, items, details }

    private typealias Counting = LatestErrand<Browsing.Outline, [PartCount]>

    /// Long enough to tell a key that is held down from a look at one item.
    private static let pause: Double = 0.06

    let context: Context
    let screen: Screen
    let browsing: Browsing
    let covers: Covers
    let reorders: Bool

    var focus: Pane = .items
    var grouping: LibraryPart.Grouping = .tag { didSet { countParts() } }
    var filter: BrowserFilter { didSet { if filter.query != oldValue.query { countParts() } } }
    /// The one that is listed.
    var part: LibraryPart = .all
    /// The last that were found, which stay among the sections.
    var duplicates: LibraryPart? { didSet { countParts() } }
    private(set) var counted: [PartCount] = []
    private(set) var ids: [Int] = []
    var partCursor: RowCursor = RowCursor()
    var itemCursor: RowCursor = RowCursor()
    /// The first line of the details that is shown.
    var detailsTop: Int = 0
    var marks: Marks = Marks()
    /// Shown until the next key.
    var message: [StyledText] = []
    /// Stands at the foot while something is being typed.
    var question: BrowserQuestion?
    /// Stands there while a yes or a no is awaited.
    var confirmation: String?

    private let counting: Counting

    var session: Session { context.session }
    var currentID: Int? { ids[safe: itemCursor.position] }
    var currentItem: Item? {
        get throws { try currentID.flatMap { try browsing.items([$0]).first } }
    }

    /// Takes over the terminal until the user leaves.
    static func browse(_ filter: BrowserFilter, in context: Context) throws {
        let browsing: Browsing = Browsing(in: context.session)
        // Opening the library may have something to say, or fail.
        _ = try browsing.isOutdated
        context.session.watching.keepUp()
        let settings: ReaderSettings = ReaderSettings(of: context.session)
        try Screen.take(context.console) { screen in
            try Browser(filter, browsing: browsing, settings: settings, context: context, screen: screen).run()
        }
    }

    private init(
        _ filter: BrowserFilter, browsing: Browsing, settings: ReaderSettings, context: Context, screen: Screen
    ) {
        self.filter = filter
        self.browsing = browsing
        self.context = context
        self.screen = screen
        reorders = settings.reorders
        let folder: LibraryFolder = context.session.folder
        covers = Covers(of: folder, inColour: context.console.usesColour)
        counting = LatestErrand {
            try Browsing(in: Session(folder: folder, sharesRows: false)).parts(of: $0)
        }
    }

    private func run() throws {
        try attempt { try list() }
        try take(counting.wait(until: Deadline(in: 0.05)))
        while !context.wantsToQuit {
            let key: Key
            do { key = try nextKey() } catch let failure as Failure where failure.kind == .cancelled {
                Cancellation.current?.ignoreControlCSoFar()
                return
            }
            message = []
            guard let action = BrowserAction(key) else {
                message = [StyledText("? lists the keys, and q leaves.", .dim)]
                continue
            }
            if action == .quit { return }
            try attempt {
                try perform(action)
                try catchUp()
            }
        }
    }

    /// Draws the screen, and again whenever there is more to show, until a key is pressed.
    func nextKey() throws -> Key {
        try draw()
        let paused: Deadline = Deadline(in: Self.pause)
        while true {
            var needsDrawing: Bool = try take(counting.take())
            if try paused.hasPassed && covers.work() { needsDrawing = true }
            if needsDrawing { try draw() }
            let isBusy: Bool = counting.isBusy || covers.isBusy || !paused.hasPassed
            switch try screen.nextEvent(within: isBusy ? 0.005 : 0.25) {
            case .key(let key): return key
            case .news(let line): message = [StyledText(line, .cyan)]
            case .redraw: break
            case nil: guard try !isBusy && browsing.isOutdated else { continue }
            }
            try attempt(catchUp)
            try draw()
        }
    }

    /// Lists the part again. The cursor stays on its item, or else where it was.
    func list() throws {
        let current: Int? = currentID
        if try browsing.isOutdated {
            session.watching.keepUp()
            countParts()
        }
        do { ids = try browsing.ids(in: part, matching: filter.query) } catch {
            // Keys must not act on the rows of some other part or filter.
            if Failure(error).kind != .cancelled { ids = [] }
            marks = Marks()
            throw error
        }
        marks.keep(ids)
        itemCursor.position = current.flatMap(ids.firstIndex) ?? min(itemCursor.position, max(0, ids.count - 1))
        if currentID != current { detailsTop = 0 }
    }

    func open(_ part: LibraryPart) throws {
        self.part = part
        marks = Marks()
        ids = []
        itemCursor = RowCursor()
        try list()
    }

    /// After a change, whoever made it.
    func catchUp() throws {
        if try browsing.isOutdated { try list() }
    }

    /// For a key that moves among the sections.
    func awaitCounts() throws { try take(counting.wait()) }

    /// A failure is shown at the foot, and the browser goes on.
    func attempt(_ work: () throws -> Void) throws {
        do { try work() } catch let closed as Descriptor.Closed { throw closed } catch { show(Failure(error)) }
    }

    func show(_ failure: Failure) {
        if failure.kind == .cancelled { Cancellation.current?.ignoreControlCSoFar() }
        message = failure.description.lines.enumerated().map {
            StyledText(String($1), $0 == 0 && failure.kind != .cancelled ? .red : [])
        }
    }

    private func countParts() {
        counting.ask(Browsing.Outline(matching: filter.query, by: grouping, adding: duplicates))
    }

    @discardableResult
    private func take(_ answer: Counting.Answer?) -> Bool {
        switch answer?.result {
        case .success(let parts): counted = parts
        case .failure(let failure): show(failure)
        case nil: return false
        }
        return true
    }
}
