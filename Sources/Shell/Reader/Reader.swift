import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The full-screen reader: its state, and the loop that turns keys into actions.
final class Reader {
    let book: OpenBook
    let session: Session
    let screen: Screen
    let pages: BookPages
    let player: PlayerRemote
    var playing: ReaderPlaying = ReaderPlaying()
    var view: Viewport
    var navigation: Navigation = Navigation()
    var chapters: [OutlineEntry] = []
    /// Why there are no contents, if the book may have some.
    var outlineComplaint: String?
    var bookmarks: [Annotation] = []
    /// What is marked in the text.
    var sought: [Query.Text] { didSet { layOut() } }
    /// The pages to go through, where `sought` are separate words and not any page with one of them will do.
    var soughtPages: [Int]?
    /// The match that was last moved to, while it is on the screen.
    var match: ClosedRange<TextPoint>?
    /// The link or picture that Enter follows, while it is on the screen.
    var cursor: PageText.Link?
    var highlights: BookHighlights = BookHighlights()
    /// Until they have been found.
    var highlightSearch: Errand<[PlacedNote]>?
    /// The highlight that the cursor is on.
    var currentID: Int?
    /// Whether the trail has the place at which the cursor began to go among the highlights.
    var hasLeftForHighlights: Bool = false
    /// Where the row that was opened begins, until the first key.
    var visitedNote: TextPoint?
    var selecting: Selecting?
    /// The colour that was last chosen for a new highlight.
    var pen: Annotation.Colour?
    var drafts: [NoteDraft] = []
    var trail: Trail = Trail()
    /// Shown in the status line until the next key.
    var message: String?
    var typedNumber: Int?
    var isFinished: Bool
    /// Whether code and tables are made to fit, while they are not shifted.
    var folds: Bool = true { didSet { layOut() } }
    var shift: Int = 0 { didSet { if (shift == 0) != (oldValue == 0) { layOut() } } }
    private let settings: ReaderSettings
    private var keeper: PlaceKeeper
    /// What the text is laid out for.
    private var size: Console.Size

    /// Takes over the terminal until the user leaves, and returns the page that they were at.
    static func read(_ passage: Passage, settings: ReaderSettings, session: Session, on console: Console) throws -> Page
    {
        let first = try session.reading.readFirstPage(of: passage)
        let player: PlayerRemote = try PlayerRemote(in: session, followsQueue: false)
        var reader: Reader?
        defer {
            reader?.reportDrafts(on: console)
            do { try reader?.savePlace() } catch { console.report(Failure(error).during("save your place")) }
        }
        try Screen.take(console) { screen in
            // The status line has the queue's songs already.
            screen.wantsNews = { PlayingLine.isNews($0) || !player.now.queue.isOn }
            reader = Reader(passage, at: first, settings: settings, session: session, player: player, screen: screen)
            try reader?.run(showing: passage.hitOpening)
        }
        return reader?.page ?? first
    }

    /// - Parameter page: The passage's first.
    private init(
        _ passage: Passage, at page: Page, settings: ReaderSettings, session: Session, player: PlayerRemote,
        screen: Screen
    ) {
        let book = passage.book
        self.book = book
        isFinished = book.item.status == .finished
        self.settings = settings
        self.session = session
        self.player = player
        self.screen = screen
        size = screen.size
        let sought = passage.hitTerms ?? []
        self.sought = sought
        keeper = PlaceKeeper(visiting: passage.hitTerms == nil ? nil : page.number)
        pages = BookPages(count: book.pageCount, areFixed: book.format.hasFixedPages, read: book.page)
        pages.keep(page, as: page.number)
        let layout = PageLayout(columns: screen.size.columns, settings: settings, lastPage: book.pageCount)
        view = Viewport(
            BookFlow(pages, layout: layout, marking: sought), height: screen.height,
            at: TextPoint(page: page.number, offset: passage.offset))
        if passage.isAtPoint && passage.hitTerms != nil { visitedNote = view.point }
    }

    var pageNumber: Int { view.point.page }
    /// Nil if it cannot be read.
    var page: Page? { pages[pageNumber]?.page }

    /// - Parameter opening: The words at which to begin, if the page has them.
    private func run(showing opening: String?) throws {
        var paragraphs = pages[pageNumber]?.paragraphs ?? []
        let start = opening.flatMap { paragraphs.markMatches(of: Highlighter([Query.Text($0)])).first?.lowerBound }
        if let visitedNote {
            view.restore(Viewport.Hold(point: visitedNote, row: view.height / 3))
        } else if let first = view.flow.matches(onPage: pageNumber).first(where: {
            $0.upperBound >= start ?? view.point
        }) {
            reveal(first)
        }
        bookmarks = try Cancellation.shielding { try session.bookmarks.all(in: book) }
        // The page is up before the highlights and the contents, which may take a while, are asked for.
        try draw()
        lookForHighlights()
        try loadNavigation()
        // A comic has nothing else to show.
        if book.format == .cbz && page?.text.isEmpty == true { try press(.character("i")) }
        while true {
            takeHighlights()
            try draw()
            if pages.wasInterrupted { Cancellation.current?.ignoreControlCSoFar() }
            guard let event = nextEvent() else { return }
            message = nil
            if event.isKey { playing.remark = nil }
            switch event {
            case .news(let line): show(news: line)
            case .redraw: layOutIfResized()
            case .key(let key) where selecting != nil:
                try attempt(isScrolling: true) { try pressWhileSelecting(key) }
            case .key(let key) where ReaderAction(key) == .quit: return
            case .key(let key): try press(key)
            }
        }
    }

    /// Also after Ctrl-C or SIGTERM, and when the terminal has gone.
    private func savePlace() throws {
        guard let point = keeper.take() else { return }
        try Cancellation.shielding { try session.reading.savePlace(at: point.page, offset: point.offset, in: book) }
    }

    /// Nil when it is time to leave.
    private func nextEvent() -> Screen.Event? {
        var hasPaused = false
        while true {
            if keeper.isDue {
                do { try savePlace() } catch { return .news(Self.status(for: Failure(error))) }
            }
            do {
                if followPlayer() { try draw() }
                // A key that is held down leaves no time for this.
                if !hasPaused {
                    if let event = try screen.nextEvent(within: 0.05) { return event }
                    hasPaused = true
                    if try addSpans() { try draw() }
                    continue
                }
                if takeHighlights() { try draw() }
                if let event = try screen.nextEvent(within: highlightSearch == nil ? 0.25 : 0.02) { return event }
            } catch {
                Cancellation.current?.ignoreControlCSoFar()
                return nil
            }
        }
    }

    /// A PDF's links and stresses come from its file, so its pages are up before they are asked for.
    @discardableResult
    func addSpans() throws -> Bool {
        guard book.format == .pdf else { return false }
        let shown = view.lines.flatMap(\.glyphs).compactMap(\.point?.page).uniqued()
        let changed = try shown.filter { try pages.addSpans(to: $0, from: book.pageWithSpans) }
        if !changed.isEmpty { layOut() }
        return !changed.isEmpty
    }

    func layOutIfResized() {
        guard screen.size != size else { return }
        layOut()
        refitSelection()
    }

    private func layOut() {
        size = screen.size
        let layout = PageLayout(
            columns: screen.size.columns, settings: settings, lastPage: book.pageCount, folds: folds && shift == 0)
        view.refit(to: BookFlow(pages, layout: layout, marking: sought), height: screen.height)
    }

    /// Short enough for the status line.
    static func status(for failure: Failure) -> String {
        switch failure.kind {
        case .cancelled: "Cancelled."
        case .storage: "Could not write to the library: \(failure.reason)."
        default: failure.reason.capitalizingFirst + "."
        }
    }

    private func press(_ key: Key) throws {
        let action: ReaderAction? = ReaderAction(key)
        let readsNote: Bool = action == .enter && currentHighlight?.annotation.note.isEmpty == false
        if action?.concernsHighlight != true && !readsNote { currentID = nil }
        visitedNote = nil
        if case .character(let character) = key, character.isASCII, let digit = character.wholeNumberValue {
            typedNumber = min((typedNumber ?? 0) * 10 + digit, 99_999_999)
            return
        }
        let number = typedNumber
        typedNumber = nil
        try attempt(isScrolling: action?.isScrolling == true && cursor == nil && number == nil) {
            if let action { return try perform(action, number: number) }
            if try pressForPlayer(key) { return }
            message = number == nil ? "? lists the keys, and q leaves." : nil
        }
    }

    /// What a key does. If that fails, the reader says so and goes on.
    private func attempt(isScrolling: Bool, _ work: () throws -> Void) throws {
        if pages.wasInterrupted {
            pages.forgetInterruptions()
            layOut()
        }
        let before: TextPoint = view.point
        defer {
            // The book would not open again at a page that cannot be read.
            if view.point != before && page != nil { keeper.note(view.point, isScrolling: isScrolling) }
        }
        do { try work() } catch let failure as Failure {
            Cancellation.current?.ignoreControlCSoFar()
            message = markingHints == nil ? Self.status(for: failure) : failure.description
        }
        // A list or a question may have been on the screen when it was resized.
        layOutIfResized()
        if let cursor, !view.links.contains(cursor) { self.cursor = nil }
        if let match, view.row(of: match.lowerBound) == nil { self.match = nil }
    }
}
