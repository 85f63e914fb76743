import Support

/// Fonts share one shape between an ideograph and its radical, and PDF writers often name the radical.
enum Radicals {
    /// Unicode's Equivalent_Unified_Ideograph, which ICU does not give, from U+2E80 and from U+2F00.
    private static let supplement: [Unicode.Scalar] = scalars(
        """
        ⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑𫜹忄心扌攵⺚旡日月歺母民氵氺灬爫爫丬牛犭王𤴔目示礻𥫗糹纟罓\
        罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨\
        鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟
        """)
    private static let kangxi: [Unicode.Scalar] = scalars(
        """
        一丨丶丿乙亅二亠人儿入八冂冖冫几凵刀力勹匕匚匸十卜卩厂厶又口囗土士夂夊夕大女子宀寸小尢尸屮山巛工己巾\
        干幺广廴廾弋弓彐彡彳心戈戶手支攴文斗斤方无日曰月木欠止歹殳毋比毛氏气水火爪父爻爿片牙牛犬玄玉瓜瓦甘生\
        用田疋疒癶白皮皿目矛矢石示禸禾穴立竹米糸缶网羊羽老而耒耳聿肉臣自至臼舌舛舟艮色艸虍虫血行衣襾見角言谷\
        豆豕豸貝赤走足身車辛辰辵邑酉釆里金長門阜隶隹雨靑非面革韋韭音頁風飛食首香馬骨高髟鬥鬯鬲鬼魚鳥鹵鹿麥麻\
        黃黍黑黹黽鼎鼓鼠鼻齊齒龍龜龠
        """)
    /// Japanese fonts draw these radicals in their own, simpler forms.
    private static let japanese: [Unicode.Scalar: Unicode.Scalar] = ["戶": "戸", "黑": "黒", "靑": "青", "黃": "黄"]

    static func replace(in glyphs: inout [Glyph]) {
        guard glyphs.contains(where: { $0.value &- 0x2E80 < 0x160 }) else { return }
        let hasKana = glyphs.contains(where: \.isKana)
        for index in glyphs.indices {
            let value = Int(glyphs[index].value)
            guard let ideograph = supplement[safe: value - 0x2E80] ?? kangxi[safe: value - 0x2F00] else { continue }
            glyphs[index].value = (hasKana ? japanese[ideograph] ?? ideograph : ideograph).value
        }
    }

    private static func scalars(_ text: String) -> [Unicode.Scalar] { Array(text.unicodeScalars) }
}
