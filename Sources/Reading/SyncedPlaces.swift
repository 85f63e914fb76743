import Documents
import Model
import Support

/// Between Shelf's places and the `progress` of KOReader.
extension OpenBook {
    /// Of the whole book. The older way of counting must fit better by this much.
    private static let leastAdvantage: Double = 0.01

    /// Nil if the record says no more of this file than its percentage does.
    /// - Parameter isSameContent: Whether the device is known to have these very bytes, and not another edition.
    package func point(of kept: KeptRecord, isSameContent: Bool) throws -> (point: TextPoint, countsOnlyXHTML: Bool)? {
        let record: SyncRecord = kept.record
        if format.hasFixedPages {
            return Int(record.progress).flatMap { $0 >= 1 && $0 <= pageCount ? (TextPoint(page: $0), false) : nil }
        }
        guard format == .epub, let pointer = XPointer(record.progress) else { return nil }
        let spine: Spine = try reader.spine(of: source)
        let share: Double = record.percentage.clamped(to: 0...1)
        // The record does not say how its device counts, so both ways are tried, the one that it last used first.
        let ways: [(item: Int, onlyXHTML: Bool)] = [kept.countsOnlyXHTML, !kept.countsOnlyXHTML].compactMap { way in
            spine.position(of: Spine.Reference(index: pointer.item, countsOnlyXHTML: way)).map { ($0, way) }
        }.uniqued(by: \.item)
        var best: (point: TextPoint, onlyXHTML: Bool, doubt: Double)?
        for (item, onlyXHTML) in ways {
            let chapter: Spine.Reference = Spine.Reference(index: item)
            let near: Locator? = spine.locator(in: chapter, near: share)
            var own: XPointer = pointer
            own.item = item
            let exact: TextPoint? = isSameContent || near != nil ? try reader.point(at: own, of: source) : nil
            guard let point = exact ?? near.map({ TextPoint(page: $0.part) }) else { continue }
            let fraction: Double = place(at: point.page, offset: point.offset).locator.fraction ?? 0
            let doubt: Double = abs(fraction - share) + (exact == nil ? 1 : 0)
            if best.map({ doubt + Self.leastAdvantage < $0.doubt }) ?? true { best = (point, onlyXHTML, doubt) }
        }
        return best.map { ($0.point, $0.onlyXHTML) }
    }

    /// The start of the point's paragraph. Nil unless this is an EPUB.
    package func xpointer(to point: TextPoint, countsOnlyXHTML: Bool) throws -> XPointer? {
        guard format == .epub, var pointer = try reader.xpointer(to: point, of: source) else { return nil }
        guard countsOnlyXHTML else { return pointer }
        let items: [Spine.Item] = try reader.spine(of: source).items
        let before: Int = items.prefix(pointer.item).count(where: \.isXHTML)
        guard items[safe: pointer.item]?.isXHTML == true else {
            return XPointer(item: max(0, min(before, items.count(where: \.isXHTML) - 1)))
        }
        pointer.item = before
        return pointer
    }
}
