//! What is known about names without a corpus. All words are folded.

use super::spelling::is_written_without_spaces;

pub(super) const TITLES: [&str; 14] = [
    "dr",
    "dring",
    "drs",
    "prof",
    "professor",
    "doctor",
    "mr",
    "mrs",
    "ms",
    "mx",
    "sir",
    "dame",
    "phd",
    "habil",
];

/// At the end of a name, as in "Wei LIN", these are far likelier a surname than initials.
pub(super) const CAPITAL_SURNAMES: [&str; 14] =
    ["LI", "WU", "XU", "YU", "HU", "LIU", "LIN", "SUN", "ZHU", "GUO", "GAO", "LUO", "KIM", "LEE"];

/// The letters from а to я.
pub(super) const CYRILLIC: [&str; 32] = [
    "a", "b", "v", "g", "d", "e", "zh", "z", "i", "y", "k", "l", "m", "n", "o", "p", "r", "s", "t", "u", "f",
    "kh", "ts", "ch", "sh", "shch", "", "y", "", "e", "yu", "ya",
];

/// Forms of one given name, where one is not simply the start of another.
pub(super) const NICKNAMES: [&str; 40] = [
    "alexander aleksandr alexandr sasha sandy",
    "andrew andy drew",
    "anthony tony",
    "charles charlie chuck",
    "daniel danny",
    "david dave",
    "deborah debbie",
    "edward ed eddie ted",
    "elizabeth liz beth betty",
    "eugene gene evgeny yevgeny",
    "francisco paco",
    "geoffrey jeff",
    "gerald jerry",
    "giuseppe beppe",
    "henry harry hank",
    "jacob jake",
    "james jim jimmy jamie",
    "jennifer jenny",
    "john jack johnny",
    "jose pepe",
    "joseph joe",
    "katherine kathryn catherine kathleen kate katie kathy cathy",
    "lawrence larry",
    "margaret maggie meg peggy",
    "michael mike",
    "mikhail misha",
    "mohammed mohammad mohamed muhammad md",
    "nicholas nick",
    "nikolaos nikos",
    "patricia patty trish",
    "peter pete",
    "rebecca becky",
    "richard rick dick",
    "robert bob bobby",
    "stephen steven steve",
    "susan sue",
    "thomas tom tommy",
    "victoria vicky",
    "william bill billy",
    "zachary zack",
];

/// Chinese, Korean and Vietnamese surnames that each have tens of millions of bearers, or nearly.
const COMMONEST: &str = "wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he lin gao luo \
    zheng yu lu kim lee park choi nguyen";

const OTHER_EAST_ASIAN: &str = "liang xie song tang han feng deng cao peng zeng xiao tian dong pan yuan cai \
    jiang du ye cheng wei su ding ren yao shen zhong cui tan fan liao shi jin jia xia fu fang zou xiong bai meng \
    qin qiu hou yin xue yan duan lei long tao gu mao hao gong shao wan qian dai mo kong xiang chang wen kang yi \
    qi ji niu nie zhan zhuang zhai yue xing lv lyu hong ni lai bao bi chi chu ge guan hua lan miao pang qu shang shu \
    tong you zuo chan wong cheung lau leung ng lam ho tsai hsu hsieh chiu chou kuo chung lim teo goh ong jung \
    jeong cho yoon jang oh seo shin kwon hwang ahn yoo jeon moon tran le pham hoang vu vo phan dang bui do ngo";

const COMMON_ELSEWHERE: &str = "singh kumar sharma gupta patel das shah jain agarwal mishra yadav reddy rao roy \
    khan ali ahmed ahmad hussain hassan islam rahman hossain mohamed ibrahim sato suzuki takahashi tanaka watanabe \
    ito yamamoto nakamura kobayashi kato yoshida yamada smith johnson williams brown jones miller davis wilson \
    taylor anderson thomas white martin moore clark jackson thompson cohen garcia rodriguez martinez hernandez \
    lopez gonzalez perez sanchez fernandez silva santos oliveira souza pereira costa ferreira muller schmidt \
    schneider fischer meyer weber wagner jensen nielsen hansen andersson johansson rossi ivanov yilmaz kaya";

fn holds(list: &str, surname: &str) -> bool {
    list.split(' ').any(|listed| listed == surname)
}

pub(super) fn is_east_asian_surname(surname: &str) -> bool {
    holds(COMMONEST, surname) || holds(OTHER_EAST_ASIAN, surname)
}

/// How often names with this surname coincide in the world, from 0 to 3. A small corpus cannot show that.
pub(crate) fn surname_commonness(surname: &str) -> u8 {
    // Such a name is written as one word.
    if surname.starts_with(is_written_without_spaces) {
        return 2;
    }
    let lists = [COMMONEST, OTHER_EAST_ASIAN, COMMON_ELSEWHERE];
    lists.iter().position(|list| holds(list, surname)).map_or(0, |place| 3 - place as u8)
}
