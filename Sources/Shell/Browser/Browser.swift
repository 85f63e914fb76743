import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The library on a full screen: its state, and the loop that keeps that in step with the keys and the library.
final class Browser {
    enum Pane { case sections, items, details }

    /// Long enough to tell a key that is held down from a look at one item.
    private static let pause: Double = 0.06

    let context: Context
    let screen: Screen
    let browsing: Browsing
    let counts: SectionCounts
    let covers: Covers
    let player: PlayerRemote
    let settings: ReaderSettings

    var focus: Pane = .items
    var grouping: LibraryPart.Grouping = .tag { didSet { counts.subject.grouping = grouping } }
    var filter: BrowserFilter { didSet { if filter.query != oldValue.query { counts.subject.query = filter.query } } }
    /// The one that is listed.
    var part: LibraryPart = .all
    /// The last that were found, which stay among the sections.
    var duplicates: LibraryPart? { didSet { counts.subject.duplicates = duplicates } }
    private(set) var ids: [Int] = []
    /// Of the album that is listed.
    private(set) var albumExtent: (seconds: Double, hasDiscs: Bool) = (0, false)
    var queue: QueueRows = QueueRows()
    var playing: PlayingLine?
    /// Where that was last drawn.
    var playingRow: Int?
    var partCursor: RowCursor = RowCursor()
    var itemCursor: RowCursor = RowCursor()
    /// The first line of the details that is shown.
    var detailsTop: Int = 0
    /// Of rows, by their keys.
    var marks: Marks = Marks()
    /// Shown until the next key.
    var message: [StyledText] = []
    /// Stands at the foot while something is being typed.
    var question: BrowserQuestion?
    /// Stands there while a yes or a no is awaited.
    var confirmation: String?

    var session: Session { context.session }
    var counted: [PartCount] { counts.parts }
    var currentID: Int? { ids[safe: itemCursor.position] }
    /// What tells the rows apart, which everywhere but in the queue is their items' ids.
    var rowKeys: [Int] { part == .queue ? queue.keys : ids }
    var currentKey: Int? { rowKeys[safe: itemCursor.position] }
    var markedIDs: [Int] {
        guard part == .queue, !marks.isEmpty else { return marks.ids }
        let songs: [Int: Int] = Dictionary(zip(queue.keys, ids)) { first, _ in first }
        return marks.ids.compactMap { songs[$0] }.uniqued()
    }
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
        let player: PlayerRemote = try PlayerRemote(in: context.session, followsQueue: true)
        try Screen.take(context.console) { screen in
            screen.wantsNews = PlayingLine.isNews
            try Browser(
                filter, browsing: browsing, player: player, settings: settings, context: context, screen: screen
            ).run()
        }
    }

    private init(
        _ filter: BrowserFilter, browsing: Browsing, player: PlayerRemote, settings: ReaderSettings, context: Context,
        screen: Screen
    ) {
        self.filter = filter
        self.browsing = browsing
        self.player = player
        self.context = context
        self.screen = screen
        self.settings = settings
        let folder: LibraryFolder = context.session.folder
        covers = Covers(of: folder, inColour: context.console.usesColour)
        counts = SectionCounts(of: folder)
        counts.subject.query = filter.query
    }

    private func run() throws {
        try attempt {
            try list()
            grouping = try browsing.grouping(suiting: filter.query)
        }
        _ = try followPlayer()
        try takeCounts { try counts.take(within: 0.05) }
        while !context.wantsToQuit {
            let key: Key
            do { key = try nextKey() } catch let failure as Failure where failure.kind == .cancelled {
                Cancellation.current?.ignoreControlCSoFar()
                return
            }
            message = []
            guard let action = BrowserAction(key) else {
                if let order = PlayerKeys.order(for: key) {
                    try attempt { try player.send(order) }
                } else {
                    message = [StyledText("? lists the keys, and q leaves.", .dim)]
                }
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
            var needsDrawing: Bool = try takeCounts { try counts.take() }
            if try followPlayer() { needsDrawing = true }
            if try paused.hasPassed && covers.work() { needsDrawing = true }
            if needsDrawing { try draw() }
            let isBusy: Bool = counts.isBusy || covers.isBusy || !paused.hasPassed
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
        let current: Int? = currentKey
        if try browsing.isOutdated {
            session.watching.keepUp()
            counts.noteChangeOfLibrary()
        }
        do {
            ids = try part == .queue ? listQueue() : browsing.ids(in: part, matching: filter.query)
            if case .album(let album) = part { albumExtent = try browsing.extent(of: album) }
        } catch {
            // Keys must not act on the rows of some other part or filter.
            if Failure(error).kind != .cancelled || part == .queue { ids = [] }
            marks = Marks()
            throw error
        }
        marks.keep(rowKeys)
        itemCursor.position = current.flatMap(rowKeys.firstIndex) ?? min(itemCursor.position, max(0, ids.count - 1))
        if currentKey != current { detailsTop = 0 }
    }

    func open(_ part: LibraryPart) throws {
        self.part = part
        marks = Marks()
        (ids, queue.keys) = ([], [])
        itemCursor = RowCursor()
        try list()
        if part == .queue { pointAtTurn() }
    }

    /// After a change, whoever made it.
    func catchUp() throws {
        if try browsing.isOutdated { try list() }
    }

    /// Returns whether there is anything new to draw.
    @discardableResult
    func takeCounts(_ take: () throws -> Bool) throws -> Bool {
        var areNew: Bool = true
        try attempt {
            areNew = try take()
            guard areNew, case let new = successor(of: part), new != part else { return }
            part = new
            try list()
        }
        return areNew
    }

    /// A failure is shown at the foot, and the browser goes on.
    func attempt(_ work: () throws -> Void) throws {
        do { try work() } catch let closed as Descriptor.Closed { throw closed } catch { show(Failure(error)) }
    }

    func show(_ failure: Failure) {
        if failure.kind == .cancelled { Cancellation.current?.ignoreControlCSoFar() }
        message = failure.styledLines
    }
}
