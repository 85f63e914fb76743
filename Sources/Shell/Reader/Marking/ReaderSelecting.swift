import Model
import Support
import Terminal

/// A selection, with what the screen shows to help in making it.
struct Selecting {
    var selection: TextSelection
    /// Of the line where it began. If each line decided, an arrow could lead to and fro between two.
    var isRightToLeft: Bool = false
    /// They last until the next key.
    var labels: [(key: Character, spot: BookWords.Spot)] = []
    var labelsWords: Bool = false
}

/// Selecting text in the reader.
extension Reader {
    /// At the search match if one is shown, and else with the first sentence that begins on the screen.
    func beginSelecting() {
        // What is out of sight to the right could not be chosen.
        shift = 0
        if !folds { folds = true }
        let words = BookWords(pages)
        let shown: [BookWords.Spot] = shownWords(among: words)
        guard let top = shown.first else {
            message = "There is no text on the screen to select."
            return
        }
        var selection = TextSelection(
            sentenceAround: shown.first { words.begins(.sentence, at: $0) } ?? top, among: words)
        if let found = match ?? firstMatchShown, let start = words.spot(at: found.lowerBound) {
            selection = TextSelection(from: start.wordStart, through: words.spot(at: found.upperBound), among: words)
        }
        cursor = nil
        select(selection)
        showLabels(onWords: false)
    }

    func pressWhileSelecting(_ key: Key) throws {
        guard let before = selecting else { return }
        var selection: TextSelection = before.selection
        selecting?.labels = []
        if let spot = before.labels.first(where: { key == .character($0.key) })?.spot {
            selection.begin(at: spot)
            select(before.labelsWords ? selection : TextSelection(sentenceAround: spot, among: selection.words))
            return showMovingEnd()
        }
        switch SelectionAction(key, isRightToLeft: before.isRightToLeft) {
        case .move(let unit, let forwards): selection.move(by: unit, forwards: forwards)
        case .line(let forwards): selection.move(byLines: forwards ? 1 : -1, in: view.flow)
        case .screen(let forwards):
            selection.move(byLines: max(1, view.height - 2) * (forwards ? 1 : -1), in: view.flow)
        case .edgeOfLine(let forwards): selection.moveToEdgeOfLine(forwards: forwards, in: view.flow)
        case .otherSentence(let forwards):
            guard let start = selection.words.sentence(beside: selection.first, forwards: forwards) else { break }
            select(TextSelection(from: start, among: selection.words))
            keepInView(selection.words.point(of: start))
            return showMovingEnd()
        case .swapEnds: selection.move(start: !selection.movesStart)
        case .showLabels: return showLabels(onWords: before.labels.isEmpty || !before.labelsWords)
        case .highlight: return try highlight(selection)
        case .colour:
            guard let colour = try askForColour() else { return }
            pen = colour
            return try highlight(selection)
        case .note: return try annotate(selection, inEditor: false)
        case .noteInEditor: return try annotate(selection, inEditor: true)
        case .copy: return try copy(selection)
        case .help:
            try screen.show(keys: SelectionAction.definitions)
            selecting = before
            return
        case .letGo:
            selecting = nil
            return
        case nil:
            selecting = before
            // A label that is not on the screen must not do something else.
            if try !SelectionAction.labels.map(Key.character).contains(key) && pressForPlayer(key) { return }
            message = "? lists the keys, and Esc lets go."
            return
        }
        selecting?.selection = selection
        showMovingEnd()
    }

    /// Labels are for what was on the screen.
    func refitSelection() {
        guard let selecting else { return }
        showMovingEnd()
        if !selecting.labels.isEmpty { showLabels(onWords: selecting.labelsWords) }
    }

    private var firstMatchShown: ClosedRange<TextPoint>? {
        guard let point = view.lines.flatMap(\.glyphs).first(where: { $0.look.contains(.match) })?.point else {
            return nil
        }
        return view.flow.matches(onPage: point.page).first { $0.contains(point) }
    }

    private func select(_ selection: TextSelection) {
        let line = view.flow.lines(from: view.flow.position(of: selection.extent.lowerBound), count: 1).first
        selecting = Selecting(selection: selection, isRightToLeft: line?.isRightToLeft == true)
    }

    /// On every sentence of the screen, or on the words from the line where the selection starts.
    private func showLabels(onWords: Bool) {
        guard let selection = selecting?.selection else { return }
        let words: BookWords = selection.words
        let most: Int = SelectionAction.labels.count
        var spots: [BookWords.Spot]
        if onWords {
            keepInView(selection.extent.lowerBound)
            let rows = [selection.extent.lowerBound, selection.extent.upperBound].map(view.row(of:))
            let (top, bottom) = (rows[0] ?? 0, rows[1] ?? view.height)
            spots = Array(shownWords(among: words, in: top...max(top, bottom)).prefix(most))
        } else {
            let shown: [BookWords.Spot] = shownWords(among: words)
            spots = shown.filter { $0 == shown.first || words.begins(.sentence, at: $0) }
            // Tab reaches those that are left without.
            if spots.count > most { spots = (0..<most).map { spots[$0 * spots.count / most] } }
        }
        selecting?.selection.move(start: onWords)
        selecting?.labelsWords = onWords
        selecting?.labels = zip(SelectionAction.labels, spots).map { ($0, $1) }
    }

    /// Their first characters, row by row.
    private func shownWords(among words: BookWords, in rows: ClosedRange<Int> = 0...Int.max) -> [BookWords.Spot] {
        view.lines.enumerated().filter { rows.contains($0.offset) }.flatMap(\.element.glyphs)
            .compactMap(words.spot(of:)).filter { $0.letter == 0 }
    }

    private func showMovingEnd() {
        if let point = selecting?.selection.movingPoint { keepInView(point) }
    }

    /// Scrolls as little as it can. The last row is left for a note or a message.
    private func keepInView(_ point: TextPoint) {
        let lowest: Int = max(0, view.height - 2)
        if let row = view.row(of: point), row <= lowest { return }
        view.show(point, atRow: view.flow.position(of: point) <= view.top ? 0 : lowest)
    }
}
