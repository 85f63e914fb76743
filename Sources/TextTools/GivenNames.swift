/// Common given names, which tell a person from a title, and `Vell, Ana` from `Vell, Tarn`.
package enum GivenNames {
    /// Whether the first word is one.
    package static func begin(_ text: String) -> Bool { Words.of(text).first.map(all.contains) == true }

    private static let all: Set<String> = Set(list.split(whereSeparator: \.isWhitespace).map(String.init))

    /// Folded.
    private static let list: String =
        """
        aaron abdul adam adrian agnes agnieszka ahmad ahmed aisha akira alain alan albert alberto alejandro aleksandr
        alessandro alex alexander alexandra alexandre alexei alfred ali alice alicia alison amanda amir amit amy ana
        anders andre andrea andreas andrei andres andrew andrzej andy angela anil anita ann anna anne anthony antoine
        anton antonio arjun arthur axel barbara barry beatriz ben benjamin benoit bernard bernd beth bjorn bo bob
        boris brad brendan brian bruce bruno bryan carl carla carlo carlos carmen carol caroline catherine cedric
        charles charlotte chet chiara chris christina christine christoph christophe christopher claire clara claude
        claudia claudio colin craig cristina cynthia dan daniel daniela dave david deborah denis dennis derek diana
        diane diego dieter dirk dmitri dmitry donald donna dorothy doug douglas eduardo edward elena elisabeth
        elizabeth ellen emily emma emmanuel enrique eric erik erika ernst eugene eva fabio fatima felix fernando fiona
        florian frances francesca francesco francis francisco francois frank franz fred frederic frederick friedrich
        gabriel gareth gary geoffrey georg george gerald gerard gerhard gilles giorgio giovanni giulia giuseppe gordon
        graham greg gregory guido guillaume gustavo hannah hans harald harold harry hassan heather heinrich heinz
        helen helena helmut henri henrik henry herbert hiroshi howard hugh hugo ian igor ines ingrid irene irina isaac
        isabel isabelle ivan jack jacob jacques jakob james jan jane janet jason javier jean jeff jeffrey jennifer
        jens jeremy jerome jerry jessica jill jim jiri joachim joan joanna joao joe joel johan johann johannes john
        jon jonas jonathan jorg jorge jose josef joseph joshua juan judith julia julian julie julien jurgen justin
        karen karin karl kate katharina katherine kathleen kathryn keith ken kenji kenneth kevin kirsten klaus
        krzysztof kurt larry lars laura laurent lawrence lena leo leonard leslie linda lisa lorenzo louis louise luc
        luca lucas lucia lucy ludwig luigi luis lukas luke magnus manfred manuel marc marcel marco marcus marek
        margaret maria marie mario marion mark markus marta martha martin mary massimo mateo mathieu matt matteo
        matthew matthias maurice mehmet melissa michael michel michele michelle miguel mike mikhail mira miriam
        mohamed mohammad mohammed monica monika muhammad nadia nancy natalia nathalie nathan neil nicholas nick nicola
        nicolas nicole niels nigel nikolai nils nina nora norbert norman olaf oleg olga oliver olivia olivier omar
        oscar otto pablo paolo patricia patrick paul paula pavel pedro peter petr petra phil philip philipp philippe
        pierre pieter piotr priya rachel rafael rahul rainer raj rajesh ralf ralph ramon raul ravi raymond rebecca
        rene ricardo richard rick rob robert roberto rodrigo roger roland rolf ron ronald rosa roy rudolf russell ruth
        ryan sabine sally sam samuel sandra sanjay sara sarah scott sean sebastian sebastien sergei sergey sergio
        sharon silvia simon simone sofia sophie soren stanley stefan stefano stephan stephane stephanie stephen steve
        steven stuart susan susanne sven sylvia takashi tatiana teresa thierry thomas tim timothy tobias todd tom
        tomas tomasz tony trevor ulrich ursula uwe valerie vera victor vijay viktor vincent vladimir walter wayne
        wendy werner wilhelm william wolfgang xavier yuki yuri yusuf yves zoe александр алексеи анна андреи борис
        владимир дмитрии елена иван ирина мария михаил наталья николаи ольга павел сергеи татьяна
        """
}
